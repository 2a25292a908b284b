import { judgeCases, lines } from "./cases.js";

const users = lines(
  "pub const LIMIT: u32 = 5;",
  "#[derive(Clone)]\npub struct User {\n    pub id: u32,\n}",
  "impl User {\n    pub fn new() -> Self { todo!() }\n    pub fn save(&self, force: bool) {}\n}",
  "pub enum Role {\n    Guest,\n    Admin(u8),\n}",
  "pub trait Store {\n    fn get(&self, id: u32);\n}",
  "pub fn create(name: &str) -> Option<User> { None }",
  "// end",
);
const edit = (from: string, to: string) => ({ "src/users.rs": [from, to] as [string, string] });
const api = (code: string) => ({ "src/api.rs": `use crate::users::*;\n${code}\n` });
const runs = (code: string) => api(`fn f(user: &User, role: Role) -> Option<()> {\n${code};\nNone\n}`);
const renamed = edit("fn create", "fn add");
const newField = edit("pub id: u32,", "pub id: u32,\n    pub admin: bool,");
const newVariant = edit("Guest,", "Guest,\n    Owner,");
const implementor = api("struct Db;\nimpl Store for Db {\n    fn get(&self, id: u32) {}\n}");

judgeCases(
  {
    "Cargo.toml": '[package]\nname = "shop-CASE"\nedition = "2021"\n',
    "src/lib.rs": "pub mod api;\npub mod users;\n",
    "src/api.rs": "",
    "src/users.rs": users,
  },
  {
    "a renamed function, through a glob": ["block", renamed, runs('create("a")')],
    "in a nested import": ["block", renamed, api("use super::{users::{self, create as make}};")],
    "from an integration test": ["block", renamed, { "tests/a.rs": 'fn f() { shop_CASE::users::create("a"); }\n' }],
    "inside an assertion": [
      "block",
      renamed,
      api('mod tests {\nuse super::*;\nfn f() { assert!(create("a").is_none()); }\n}'),
    ],
    "a local that shadows it": ["clear", renamed, runs("let create = || 1;\ncreate()")],
    "a removed module": [
      "block",
      { "src/lib.rs": ["pub mod old;", ""], "src/old.rs": null },
      api("use crate::old::A;"),
      { "src/lib.rs": "pub mod old;\npub mod api;\npub mod users;\n", "src/old.rs": "pub struct A; // CASE\n" },
    ],
    "moved and passed on": [
      "clear",
      {
        ...edit("pub const LIMIT: u32 = 5;", "mod limit;\npub use limit::*;"),
        "src/users/limit.rs": "pub const LIMIT: u32 = 5;\n",
      },
      runs("crate::users::LIMIT"),
    ],
    "made by a macro now": [
      "warn",
      edit("pub const LIMIT: u32 = 5;", "constant!(LIMIT);"),
      runs("crate::users::LIMIT"),
    ],
    "no longer public": ["block", edit("pub fn save", "fn save"), runs("user.save(true)")],
    "public within the crate": ["clear", edit("pub fn save", "pub(crate) fn save"), runs("user.save(true)")],
    "a method's new parameter": ["block", edit("force: bool", "force: bool, n: u8"), runs('create("a")?.save(true)')],
    "a parameter that is an option now": [
      "block",
      edit("force: bool", "force: Option<bool>"),
      runs("User::new().save(true)"),
    ],
    "a method that moved to a trait": [
      "clear",
      {
        "src/users.rs": users
          .replace("    pub fn save(&self, force: bool) {}\n", "")
          .replace("// end", "pub trait Save { fn save(&self, force: bool) {} }\nimpl Save for User {}"),
      },
      runs("user.save(true)"),
    ],
    "a removed field": ["block", edit("pub id", "pub key"), runs("user.id")],
    "a literal that lacks a new field": ["block", newField, runs("vec![User { id: 1 }]")],
    "a literal with a base": ["clear", newField, runs("User { id: 1, ..User::new() }")],
    "a pattern that lacks a new field": ["block", newField, runs("let User { id } = user")],
    "a field for other builds": [
      "clear",
      edit("pub id: u32,", 'pub id: u32,\n    #[cfg(feature = "x")]\n    pub admin: bool,'),
      runs("User { id: 1 }"),
    ],
    "a match that lacks a new variant": [
      "block",
      newVariant,
      runs("match role { Role::Guest => 1, Role::Admin(_) => 2 }"),
    ],
    "a match with a last resort": ["clear", newVariant, runs("match role { Role::Guest => 1, _ => 2 }")],
    "a variant's new part": ["block", edit("Admin(u8)", "Admin(u8, u8)"), runs("if let Role::Admin(_) = role {}")],
    "a trait's new method": ["block", edit("id: u32);", "id: u32);\n    fn close(&self);"), implementor],
    "a trait's new method with a body": ["clear", edit("id: u32);", "id: u32);\n    fn close(&self) {}"), implementor],
    "a trait's method with a new parameter": ["block", edit("id: u32);", "id: u32, n: u8);"), implementor],
    "both define one method, in two files": [
      "block",
      edit("// end", "impl User { fn drop_it(&self) {} }"),
      api("impl User { fn drop_it(&self) {} }"),
    ],
    "one method in two traits": [
      "clear",
      edit("// end", "impl A for User { fn f(&self) {} }"),
      api("impl B for User { fn f(&self) {} }"),
    ],
    "both define one function": ["block", edit("pub const LIMIT: u32 = 5;", "fn f() {}"), edit("// end", "fn f() {}")],
    "one function under two conditions": [
      "clear",
      edit("pub const LIMIT: u32 = 5;", "#[cfg(unix)]\nfn f() {}"),
      edit("// end", "#[cfg(windows)]\nfn f() {}"),
    ],
    "an import that the merge lacks": [
      "block",
      { "src/api.rs": ["use std::fs;", ""] },
      { "src/api.rs": ["// end", 'fn g() { fs::read("a"); }'] },
      { "src/api.rs": lines("use std::fs;", "fn f() {}", "// end") },
    ],
    "a removed macro": [
      "block",
      { "src/lib.rs": ["macro_rules! m { () => {} }", ""] },
      runs("m!()"),
      { "src/lib.rs": "macro_rules! m { () => {} }\npub mod api;\npub mod users;\n" },
    ],
    "a method of a bound": ["block", edit("fn get", "fn read"), api("fn f<S: Store>(store: &S) { store.get(1); }")],
    "a dependency that the manifest has dropped": [
      "block",
      { "Cargo.toml": ['log = "1"', ""] },
      api("use log::info;"),
      { "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nlog = "1"\n' },
    ],
    "a module that each build has its own of": [
      "block",
      { "src/users.rs": "#[cfg(a)]\npub mod m {}\n#[cfg(not(a))]\npub mod m {}\n" },
      api("use crate::users::m::A;"),
      { "src/users.rs": "#[cfg(a)]\npub mod m { pub struct A; }\n#[cfg(not(a))]\npub mod m { pub struct A; }\n" },
    ],
    "a trait's method with another result": [
      "block",
      edit("-> u8;", "-> bool;"),
      api("struct Db;\nimpl Store for Db {\n    fn get(&self, id: u32) -> u8 { 1 }\n}"),
      { "src/users.rs": users.replace("id: u32);", "id: u32) -> u8;") },
    ],
    "inside a log line": ["block", renamed, runs('log::info!("{:?}", create("a"))')],
    "a Result that is not the standard one": [
      "block",
      { "src/api.rs": ["use anyhow::Result;", ""] },
      { "src/api.rs": ["// end", "fn g() -> Result<()> {}"] },
      { "src/api.rs": lines("use anyhow::Result;", "fn f() {}", "// end") },
    ],
  },
);
