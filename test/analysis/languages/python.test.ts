import { judgeCases, lines } from "./cases.js";

const users = lines(
  "import os",
  "LIMIT = 5",
  "def create(name, role='user'):\n    return os.sep + name",
  "class Base:\n    def save(self, force):\n        pass",
  "class User(Base):\n    def __init__(self, name):\n        self.name_ = name\n    def greet_CASE(self):\n        pass",
  "def find() -> User:\n    pass",
  "# end",
);
const edit = (from: string, to: string) => ({ "shop/users.py": [from, to] as [string, string] });
const uses = (...code: string[]) => ({ "shop/signup.py": `${code.join("\n")}\n` });
const calls = (call: string) => uses("from shop.users import create", call);
const renamed = edit("def create(", "def add(");
const other = (text: string) => ({ "shop/other.py": text });
const editOther = (from: string, to: string) => ({ "shop/other.py": [from, to] as [string, string] });

judgeCases(
  { "shop/__init__.py": "", "shop/users.py": users },
  {
    "a renamed function": ["block", renamed, calls("create('a')")],
    "through the module, relatively": ["block", renamed, uses("from . import users", "users.create('a')")],
    "through a dotted import": ["block", renamed, uses("import shop.users", "shop.users.create('a')")],
    "through a star": ["block", renamed, uses("from .users import *", "create('a')")],
    "imported inside a function": ["block", renamed, uses("def f():", "    from .users import create")],
    "a removed constant": ["block", edit("LIMIT = 5", ""), uses("from shop import users as u", "print(u.LIMIT)")],
    "a removed module": ["block", { "shop/other.py": null }, uses("import shop.other"), other("A = 'CASE'\n")],
    "a module that became a package": [
      "clear",
      { "shop/other.py": null, "shop/other/__init__.py": "A = 1\n" },
      uses("from shop.other import A"),
      other("A = 1\n"),
    ],
    "moved and passed on": [
      "clear",
      { ...edit("LIMIT = 5", "from .other import LIMIT"), ...other("LIMIT = 5\n") },
      uses("from .users import LIMIT"),
    ],
    "a new parameter behind a re-export": [
      "block",
      edit("name, role", "name, team, role"),
      uses("from shop import create", "create('a')"),
      { "shop/__init__.py": "from .users import create\n" },
    ],
    "a new default": ["clear", edit("'user')", "'user', team=None)"), calls("create('a')")],
    "a renamed keyword": ["block", edit("role=", "kind="), calls("create('a', role='x')")],
    "a keyword that **kwargs takes": ["clear", edit("role='user'", "**more"), calls("create('a', role='x')")],
    "keyword-only now": ["block", edit("name, role", "name, *, role"), calls("create('a', 'x')")],
    "spread arguments": ["clear", edit("name, role", "name, team, role"), calls("create(*[1, 2])")],
    "a decorator that may supply it": [
      "clear",
      edit("def create(name,", "@inject\ndef create(db, name,"),
      calls("create('a')"),
    ],
    "a parameter that shadows it": ["clear", renamed, uses("from .users import *", "def f(create):", "    create()")],
    "a namesake from elsewhere": ["clear", renamed, uses("from venv import create", "create('a')")],
    "an optional import": [
      "clear",
      renamed,
      uses("try:", "    from .users import create", "except ImportError:", "    create = None"),
    ],
    "a module with a new __getattr__": [
      "warn",
      edit("def create(name, role='user')", "def __getattr__(name)"),
      calls("create('a')"),
    ],
    "an inherited method": [
      "block",
      edit("self, force", "self"),
      uses("from .users import User", "def f():", "    u = User('a')", "    u.save(True)"),
    ],
    "a method on an annotated result": [
      "block",
      edit("def save", "def store"),
      uses("from .users import find", "find().save(1)"),
    ],
    "an attribute, from an heir": [
      "block",
      edit("self.name_", "self.title"),
      uses("from .users import User", "class A(User):", "    def f(self):", "        return self.name_"),
    ],
    "a constructor, through super": [
      "block",
      edit("self, name)", "self, name, age)"),
      uses("from .users import User", "class A(User):", "    def __init__(self):", "        super().__init__('a')"),
    ],
    "a method pulled up": [
      "clear",
      editOther("    pass\nclass B(A):\n    def f(self): pass", "    def f(self): pass\nclass B(A):\n    pass"),
      uses("from .other import B", "B().f()"),
      other("class A:\n    pass\nclass B(A):\n    def f(self): pass\n"),
    ],
    "a base from outside may have it": [
      "warn",
      editOther("def close(self): pass", "pass"),
      uses("from .other import B", "B().close()"),
      other("import io\nclass B(io.StringIO):\n    def close(self): pass\n"),
    ],
    "a method by its name alone": ["warn", edit("greet_CASE", "hail"), uses("def f(u):", "    u.greet_CASE()")],
    "a dataclass's new field": [
      "block",
      editOther("x: int", "x: int\n    y: int"),
      uses("from .other import P", "P(x=1)"),
      other("from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\n"),
    ],
    "a new abstract method": [
      "block",
      editOther("pass", "@abc.abstractmethod\n    def f(self): ..."),
      uses("from .other import A", "class B(A): pass", "B()"),
      other("import abc\nclass A(abc.ABC):\n    pass\n"),
    ],
    "an import that the merge lacks": [
      "block",
      editOther("import os", ""),
      editOther("# end", "print(os.sep)"),
      other(lines("import os", "A = 1", "# end")),
    ],
    "a name that falls back to a built-in": [
      "clear",
      editOther("from io import open", ""),
      editOther("# end", "open('a')"),
      other(lines("from io import open", "A = 1", "# end")),
    ],
    "a renamed local": [
      "block",
      editOther("total = 1", "count = 1"),
      editOther("return 0", "return total"),
      other(lines("def f():\n    total = 1", "    pass", "    return 0")),
    ],
    "both define one function": [
      "block",
      edit("LIMIT = 5", "def drop(): return 1"),
      edit("# end", "def drop(): return 2"),
    ],
    "both add the same import": ["clear", edit("LIMIT = 5", "import re"), edit("# end", "import re")],
    "both add an overload": [
      "clear",
      edit("LIMIT = 5", "@overload\ndef f(a: int): ..."),
      edit("# end", "@overload\ndef f(a: str): ..."),
    ],
    "wrong before the merge": ["clear", edit("name, role", "name, team, role"), calls("create()")],
    "a method on a fixture": [
      "block",
      edit("def save", "def store"),
      { "test_a.py": "def test_a(user):\n    user.save(1)\n" },
      { "conftest.py": "import pytest, shop.users\n@pytest.fixture\ndef user():\n    return shop.users.User('a')\n" },
    ],
    "a nested function that shadows it": [
      "clear",
      renamed,
      uses("from .users import *", "def f():", "    @wrap", "    def create(): pass", "    create()"),
    ],
    "a name that __all__ has dropped": [
      "block",
      editOther('"A", ', ""),
      uses("from .other import *", "print(A)"),
      other('__all__ = ["A", "B"]\nA = B = 1\n'),
    ],
    "a member that only the heirs have now": [
      "warn",
      editOther("size = 1\nclass B(A):\n    pass", "pass\nclass B(A):\n    size = 1"),
      uses("from .other import A", "def f(a: A):", "    return a.size"),
      other("class A:\n    size = 1\nclass B(A):\n    pass\n"),
    ],
    "a function named like its module": [
      "block",
      editOther("(a)", "(a, b)"),
      uses("from shop import other", "other(1)"),
      { ...other("def other(a): pass\n"), "shop/__init__.py": "from .other import other\n" },
    ],
    "a backport that the standard library replaces": [
      "clear",
      { "json.py": null },
      uses("import json"),
      { "json.py": "CASE = 1\n" },
    ],
    "a value whose type is tested": [
      "clear",
      editOther("size = 1\nclass B(A):\n    pass", "pass\nclass B(A):\n    size = 1"),
      uses("from .other import *", "def f(a: A):", "    return isinstance(a, B) and a.size"),
      other("class A:\n    size = 1\nclass B(A):\n    pass\n"),
    ],
  },
);
