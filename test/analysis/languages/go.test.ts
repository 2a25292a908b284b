import { judgeCases, lines } from "./cases.js";

const users = lines(
  "package users",
  "const Limit = 5",
  "type Base struct{}",
  "func (b *Base) Save(force bool) {}",
  "type User struct {\n\tBase\n\tID int\n}",
  "type Store interface {\n\tGet(id int) *User\n}",
  "func Create(name string) *User { return nil }",
  "func Use(s Store) {}",
  "// end",
);
const edit = (from: string, to: string) => ({ "users/users.go": [from, to] as [string, string] });
const uses = (code: string, top = "") => ({
  "api/api.go": `package api\nimport "example.com/CASE/users"\n${top}\nfunc f() {\n${code}\n}\n`,
});
const beside = (name: string, code: string, head = "package users") => ({
  [`users/${name}.go`]: `${head}\n${code}\n// CASE ${name}\n`,
});
const other = (...parts: string[]) => ({ "users/other.go": lines("package users", ...parts) });
const editOther = (from: string, to: string) => ({ "users/other.go": [from, to] as [string, string] });
const renamed = edit("func Create", "func Add");
const store = "type db struct{}\nfunc (db) Get(id int) *users.User { return nil }";

judgeCases(
  { "go.mod": "module example.com/CASE\n", "users/users.go": users },
  {
    "a renamed function": ["block", renamed, uses('users.Create("a")')],
    "in the same package": ["block", renamed, beside("b", 'var u = Create("a")')],
    "from the package's outside tests": [
      "block",
      renamed,
      beside("b_test", 'import u "example.com/CASE/users"\nvar _ = u.Create("a")', "package users_test"),
    ],
    "moved to another file": [
      "clear",
      { ...edit("const Limit = 5", ""), ...beside("limit", "const Limit = 5") },
      uses("_ = users.Limit"),
    ],
    "a removed package": [
      "block",
      { "old/old.go": null },
      beside("b", 'import _ "example.com/CASE/old"'),
      { "old/old.go": "package old\nvar CASE = 1\n" },
    ],
    "a package named unlike its folder": [
      "block",
      { "go-x/x.go": ["A", "B"] },
      beside("b", 'import "example.com/CASE/go-x"\nvar _ = why.A'),
      { "go-x/x.go": "package why\nvar A = 1\n" },
    ],
    "a new parameter": ["block", edit("name string", "name, role string"), uses('users.Create("a")')],
    "a new variadic": ["clear", edit("name string", "name string, more ...int"), uses('users.Create("a")')],
    "a parameter of another type": ["block", edit("name string", "name int"), uses('users.Create("a")')],
    "a parameter of a derived type": [
      "clear",
      { ...edit("name string", "name Name"), ...beside("name", "type Name string") },
      uses('users.Create("a")'),
    ],
    "another result": [
      "block",
      edit("*User { return nil }", "(*User, error) { return nil, nil }"),
      uses('u := users.Create("a")\n_ = u'),
    ],
    "one call's results as another's arguments": [
      "clear",
      editOther(
        "(a int) {}\n\n\nfunc two() int { return 1 }",
        "(a, b int) {}\n\n\nfunc two() (int, int) { return 1, 2 }",
      ),
      beside("b", "func f() { take(two()) }"),
      other("func take(a int) {}", "func two() int { return 1 }"),
    ],
    "a promoted method": ["block", edit("force bool", ""), uses('u := users.Create("a")\nu.Save(true)')],
    "a removed field, in a loop": [
      "block",
      edit("ID int", "Key int"),
      uses("var all []users.User\nfor _, u := range all {\n_ = u.ID\n}"),
    ],
    "a removed field, in a list of literals": ["block", edit("ID int", "Key int"), uses("_ = []*users.User{{ID: 1}}")],
    "a new field, with keys": ["clear", edit("ID int", "ID, Age int"), uses("_ = users.User{ID: 1}")],
    "a new field, without keys": ["block", edit("ID int", "ID, Age int"), uses("_ = users.User{users.Base{}, 1}")],
    "a new method of an interface, asserted": [
      "block",
      edit("*User\n}", "*User\n\tClose()\n}"),
      uses("", `${store}\nvar _ users.Store = (*db)(nil)`),
    ],
    "a new method of an interface, passed": [
      "block",
      edit("*User\n}", "*User\n\tClose()\n}"),
      uses("users.Use(db{})", store),
    ],
    "an implementor that embeds the interface": [
      "clear",
      edit("*User\n}", "*User\n\tClose()\n}"),
      uses("users.Use(db{})", "type db struct{ users.Store }"),
    ],
    "a local that shadows it": ["clear", renamed, beside("b", "func f() {\nCreate := func() {}\nCreate()\n}")],
    "a helper that is a built-in now": [
      "clear",
      editOther("func min(a, b int) int { return a }", ""),
      beside("b", "var m = min(1, 2)"),
      other("func min(a, b int) int { return a }"),
    ],
    "both define one name": ["block", beside("a", "func helper() {}"), beside("b", "var helper = 1")],
    "both define one method": ["block", beside("a", "func (User) Drop() {}"), beside("b", "func (u *User) Drop() {}")],
    "both define init": ["clear", beside("a", "func init() {}"), beside("b", "func init() {}")],
    "one name for two systems": ["clear", beside("a_linux", "func open() {}"), beside("a_windows", "func open() {}")],
    "one name under two build tags": [
      "clear",
      beside("a", "func open() {}", "//go:build fast\n\npackage users"),
      beside("b", "func open() {}", "//go:build !fast\n\npackage users"),
    ],
    "one name in a package and in its outside tests": [
      "clear",
      beside("a", "func open() {}"),
      beside("b_test", "func open() {}", "package users_test"),
    ],
    "an import that the merge lacks": [
      "block",
      editOther('import "fmt"\n\n\nvar a = fmt.Sprint()', "var a = 1"),
      editOther("// end", "var c = fmt.Sprint()"),
      other('import "fmt"', "var a = fmt.Sprint()", "var b = 1", "// end"),
    ],
    "an import that the merge leaves unused": [
      "block",
      editOther("a = fmt.Sprint()", "a = 1"),
      editOther("c = fmt.Sprint()", "c = 1"),
      other('import "fmt"', "var a = fmt.Sprint()", "var b = 1", "var c = fmt.Sprint()"),
    ],
    "a variable that the merge leaves unused": [
      "block",
      editOther("print(x)", ""),
      editOther("println(x)", ""),
      other("func f() {\nx := 1", "print(x)", "g()", "println(x)", "}"),
    ],
    "both declare one variable": [
      "block",
      editOther("// a", "x := 1\n_ = x"),
      editOther("// b", "x := 2\n_ = x"),
      other("func f() {", "// a", "g()", "// b", "}"),
    ],
    "a field of a test's table": [
      "block",
      editOther("want int", "out int"),
      editOther("// more", "{want: 2},"),
      other("func f() {\n_ = []struct {\nwant int\n}{", "{},", "// more", "}\n}"),
    ],
    "both add one case": [
      "block",
      editOther("// a", "case 1:"),
      editOther("// b", "case 1:"),
      other("func f(n int) {\nswitch n {", "// a", "case 0:", "// b", "}\n}"),
    ],
    "a dependency that go.mod has dropped": [
      "block",
      { "go.mod": ["require a.org/b v1.0.0", ""] },
      beside("b", 'import _ "a.org/b/c"'),
      { "go.mod": "module example.com/CASE\nrequire a.org/b v1.0.0\n" },
    ],
    "a method that one side drops and the other requires": [
      "block",
      edit("*User\n}", "*User\n\tClose()\n}"),
      { "api/api.go": ["func (db) Close() {}", ""] },
      uses("users.Use(db{})", `${store}\nfunc (db) Close() {}`),
    ],
    "a new parameter, where the one argument is a call": [
      "block",
      edit("name string", "name, role string"),
      uses('users.Create(os.Getenv("a"))', 'import "os"'),
    ],
    "a generated file that is no longer committed": [
      "warn",
      { "users/other.go": null },
      beside("b", "var b = made"),
      other("// Code generated for CASE. DO NOT EDIT.", "var made = 1"),
    ],
    "the first of two results, passed on alone": [
      "block",
      editOther("take(a int)", "take()"),
      beside("b", "func f() { a, _ := two()\ntake(a) }"),
      other("func take(a int) {}", "func two() (int, int) { return 1, 2 }"),
    ],
  },
);
