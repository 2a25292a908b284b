import { judgeCases, lines } from "./cases.js";

const file = (name: string, code: string, folder = "shop") => ({
  [`${folder}/${name}.java`]: `package CASE.${folder};\n${code}\n`,
});
const users = lines(
  "public class Users extends Base {",
  "  public static final int LIMIT = 5;",
  "  public Users() {}",
  "  public static Users create(String name) { return null; }",
  "  public int count(int from) { return 1; }",
  "  public enum Role { GUEST, ADMIN }",
  "  // end\n}",
);
const change = (name: string, from: string, to: string) => ({ [`shop/${name}.java`]: [from, to] as [string, string] });
const edit = (from: string, to: string) => change("Users", from, to);
const api = (code: string, imports = "import CASE.shop.*;") => file("Api", `${imports}\n${code}`, "api");
const runs = (code: string, imports?: string) => api(`class Api { void f(Users users) { ${code}; } }`, imports);
const renamed = edit("create", "add");
const newMethod = change("Store", "}", "void close(); }");

judgeCases(
  {
    ...file("Users", users),
    ...file("Base", "public class Base { public void save(boolean force) {} }"),
    ...file("Store", "public interface Store { void get(int id); }"),
  },
  {
    "a renamed method": ["block", renamed, runs('Users.create("a")')],
    "statically imported": ["block", renamed, runs('create("a")', "import static CASE.shop.Users.create;")],
    "fully qualified": ["block", renamed, runs('CASE.shop.Users.create("a")', "")],
    "a reference to it": ["block", renamed, runs("g(Users::create)")],
    "a removed class": ["block", { "shop/Store.java": null }, api("class Api { Store s; }", "import CASE.shop.Store;")],
    "a removed constant": ["block", edit("LIMIT", "MOST"), runs("g(Users.LIMIT)")],
    "an inherited method, down a chain": [
      "block",
      change("Base", "boolean force", ""),
      runs('Users.create("a").save(true)'),
    ],
    "a method pulled up": [
      "clear",
      {
        ...edit("public int count(int from) { return 1; }", ""),
        ...change("Base", "{} }", "{} public int count(int from) { return 1; } }"),
      },
      runs("users.count(1)"),
    ],
    "a new overload": ["clear", edit("// end", "public int count() { return 1; }"), runs("users.count(1)")],
    "a new parameter": ["block", edit("int from", "int from, int to"), runs("users.count(1)")],
    "new varargs": ["clear", edit("int from", "int from, int... to"), runs("users.count(1)")],
    "a parameter of another type": ["block", edit("int from", "String from"), runs("users.count(1)")],
    "a parameter of a wider type": ["clear", edit("int from", "long from"), runs("users.count(1)")],
    "private now": ["block", edit("public int count", "private int count"), runs("users.count(1)")],
    "static no longer": ["block", edit("static Users create", "Users create"), runs('Users.create("a")')],
    "a constructor's new parameter": ["block", edit("Users() {}", "Users(int a) {}"), runs("new Users()")],
    "the same, for an heir that names none": [
      "block",
      edit("Users() {}", "Users(int a) {}"),
      api("class Api extends Users {}"),
    ],
    "an override of what is gone": [
      "block",
      edit("count", "size"),
      api("class Api extends Users { @Override public int count(int from) { return 2; } }"),
    ],
    "an interface's new method": ["block", newMethod, api("class Api implements Store { public void get(int id) {} }")],
    "the same, for an anonymous class": ["block", newMethod, runs("new Store() { public void get(int id) {} }")],
    "the same, for an abstract class": [
      "clear",
      newMethod,
      api("abstract class Api implements Store { public void get(int id) {} }"),
    ],
    "the same, where a class from outside may give it": [
      "warn",
      newMethod,
      api("class Api extends java.io.StringReader implements Store { public void get(int id) {} }"),
    ],
    "an interface's new default": [
      "clear",
      change("Store", "}", "default void close() {} }"),
      api("class Api implements Store { public void get(int id) {} }"),
    ],
    "a switch that lacks a new constant": [
      "block",
      edit("ADMIN", "ADMIN, OWNER"),
      runs("Users.Role r = null; int n = switch (r) { case GUEST -> 1; case ADMIN -> 2; }"),
    ],
    "a switch statement that lacks it": [
      "clear",
      edit("ADMIN", "ADMIN, OWNER"),
      runs("Users.Role r = null; switch (r) { case GUEST: break; case ADMIN: break; }"),
    ],
    "a getter that Lombok writes now": [
      "clear",
      file("P", "import lombok.Getter;\n@Getter public class P { int id; }"),
      runs("new P().getId()"),
      file("P", "public class P { int id; public int getId() { return id; } }"),
    ],
    "a record in a class's place": [
      "clear",
      file("P", "public record P(int id) {}"),
      runs("new P(1).id()"),
      file("P", "public class P { public P(int id) {} public int id() { return 1; } }"),
    ],
    "both add one method": ["block", edit("public Users() {}", "void f(int a) {}"), edit("// end", "void f(int b) {}")],
    "each adds an overload": [
      "clear",
      edit("public Users() {}", "void f(int a) {}"),
      edit("// end", "void f(String a) {}"),
    ],
    "an import that the merge lacks": [
      "block",
      change("P", "import java.io.File;", ""),
      change("P", "// end", "File f;"),
      file("P", lines("import java.io.File;", "import java.util.*;", "class P {", "// end\n}")),
    ],
    "an import that a wildcard covers": [
      "clear",
      change("P", "import java.util.Map;", ""),
      change("P", "// end", "Map m;"),
      file("P", lines("import java.util.Map;", "import java.util.*;", "class P {", "// end\n}")),
    ],
    "a new checked exception": [
      "block",
      edit("(int from)", "(int from) throws java.io.IOException"),
      runs("users.count(1)"),
    ],
    "the same, where something is caught": [
      "clear",
      edit("(int from)", "(int from) throws java.io.IOException"),
      runs("try { users.count(1); } catch (Exception e) {}"),
    ],
    "a field behind a Lombok getter": [
      "block",
      change("P", "int id", "int key"),
      runs("new P().getId()"),
      file("P", "import lombok.Getter;\n@Getter public class P { int id; }"),
    ],
    "an override with no mark": [
      "warn",
      file("P", "public class P extends Exception {}"),
      runs("new P().getMessage()"),
      file("P", "public class P extends Exception { public String getMessage() { return null; } }"),
    ],
  },
);
