import { judgeCases, lines } from "./cases.js";

const users = lines(
  'import path from "node:path";',
  "export function create(name) {}",
  "export class User {\n  save() {}\n}",
  "export default 1;",
  "// end",
);
const common = lines("function create() {}", "module.exports = {\n  create,\n  LIMIT: 5,\n};", "// CASE");
const change = (path: string, from: string, to: string) => ({ [path]: [from, to] as [string, string] });
const edit = (from: string, to: string) => change("users.js", from, to);
const uses = (code: string) => ({ "signup.js": `${code}\n` });
const renamed = edit("create", "add");
const dropped = change("common.cjs", "  create,\n", "");

judgeCases(
  { "users.js": users, "common.cjs": common },
  {
    "a renamed export": ["block", renamed, uses('import { create as make } from "./users.js";')],
    "no longer exported": ["block", edit("export function", "function"), uses('import { create } from "./users";')],
    "through a namespace": ["block", renamed, uses('import * as users from "./users.js";\nusers.create();')],
    "through a dynamic import": [
      "block",
      renamed,
      uses('export async function f() { const { create } = await import("./users.js"); }'),
    ],
    "through a star": [
      "block",
      renamed,
      uses('import { create } from "./lib";'),
      { "lib/index.js": 'export * from "../users.js";\n' },
    ],
    "through a workspace package": [
      "block",
      renamed,
      uses('import { create } from "@shop/CASE";'),
      { "package.json": '{ "name": "@shop/CASE", "main": "users.js" }' },
    ],
    "a removed default": ["block", edit("export default 1;", ""), uses('import one from "./users.js";')],
    "a removed file": ["block", { "common.cjs": null }, uses('require("./common.cjs");')],
    "moved and passed on": [
      "clear",
      {
        ...edit("export function create(name) {}", 'export { create } from "./create.js";'),
        "create.js": "export function create(name) {}\n",
      },
      uses('import { create } from "./users.js";'),
    ],
    "a new parameter, which JavaScript allows": [
      "clear",
      edit("(name)", "(name, role)"),
      uses('import { create } from "./users.js";\ncreate("a");'),
    ],
    "a removed method": [
      "block",
      edit("save", "store"),
      uses('import { User } from "./users.js";\nclass A extends User { f() { this.save(); } }'),
    ],
    "CommonJS, taken apart": ["block", dropped, uses('const { create } = require("./common.cjs");')],
    "CommonJS, as a member": ["block", dropped, uses('var common = require("./common.cjs");\ncommon.create();')],
    "CommonJS, tested first": ["clear", dropped, uses('var common = require("./common.cjs");\ncommon.create?.();')],
    "CommonJS, with a spread": [
      "clear",
      change("common.cjs", "  create,\n", '  ...require("x"),\n'),
      uses('require("./common.cjs").create();'),
    ],
    "CommonJS, assigned one by one": [
      "block",
      change("a.js", "exports.f", "exports.g"),
      uses('require("./a").f();'),
      { "a.js": "exports.f = function () {};\n" },
    ],
    "CommonJS, from one style to the other": [
      "clear",
      { "a.js": "module.exports = { f() {} };\n" },
      uses('require("./a").f();'),
      { "a.js": "exports.f = function () {};\n" },
    ],
    "CommonJS, a class as the whole": [
      "block",
      change("a.js", "f()", "g()"),
      uses('const A = require("./a");\nnew A().f();'),
      { "a.js": "class A { f() {} }\nmodule.exports = A;\n" },
    ],
    "a parameter that shadows it": [
      "clear",
      dropped,
      uses('const common = require("./common.cjs");\nfunction f(common) { common.create(); }'),
    ],
    "an import that the merge lacks": [
      "block",
      edit('import path from "node:path";', ""),
      edit("// end", 'path.join("a");'),
    ],
    "a name that another script may define": [
      "warn",
      change("a.js", "function f() {}", ""),
      change("a.js", "// end", "f();"),
      { "a.js": lines("function f() {}", "var a;", "// end") },
    ],
    "both define one name": [
      "block",
      edit("export function create(name) {}", "const a = 1;"),
      edit("// end", "const a = 2;"),
    ],
    "both declare one var": [
      "clear",
      edit("export function create(name) {}", "var a = 1;"),
      edit("// end", "var a = 2;"),
    ],
    "a component, beside a reserved word": [
      "block",
      edit("User", "Person"),
      uses('import * as users from "./users.js";\n<users.User class="a" />;'),
    ],
    "a method down a chain": [
      "block",
      change("a.js", "g()", "h()"),
      uses('import { A } from "./a.js";\nnew A().f().g();'),
      { "a.js": "export class A { f() { return this; } g() {} }\n" },
    ],
    "through an alias": [
      "block",
      renamed,
      uses('import { create } from "#lib/users.js";'),
      { "package.json": '{ "imports": { "#lib/*": "./*" } }' },
    ],
    "a removed data file": [
      "block",
      { "rates.json": null },
      uses('require("./rates.json");'),
      { "rates.json": '["CASE"]\n' },
    ],
  },
);
