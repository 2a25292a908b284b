import { mkdir } from "node:fs/promises";
import { type Edits, WorkTree } from "../support/work-tree.js";

const DEFINITIONS = {
  "web/greet.ts": "export function greet() {}\n",
  "tools/greet.py": "def greet():\n    pass\n",
  "server/greet.go": "package server\n\nfunc greet() {}\n",
  "core/src/lib.rs": "pub fn greet() {}\n",
  "app/Greeter.java": "package app;\n\nclass Greeter {\n  static void greet() {}\n}\n",
};

const PROJECTS = {
  "web/tsconfig.json": "{}\n",
  "server/go.mod": "module example.com/server\n",
  "core/Cargo.toml": '[package]\nname = "greeter"\nversion = "0.1.0"\nedition = "2021"\n',
};

const CALLERS = {
  "web/visit.ts": 'import { greet } from "./greet";\n\ngreet();\n',
  "tools/visit.py": "from greet import greet\n\ngreet()\n",
  "server/visit.go": "package server\n\nfunc visit() { greet() }\n",
  "core/src/main.rs": "fn main() {\n    greeter::greet();\n}\n",
  "app/Visit.java": "package app;\n\nclass Visit {\n  void visit() { Greeter.greet(); }\n}\n",
};

export const BROKEN_BY_THE_MERGE = Object.keys(CALLERS).sort();

/** A repository with one merge: in each language, one side renames a function that the other starts to call. */
export async function mixedHistory(path: string): Promise<string> {
  await mkdir(path);
  const tree = new WorkTree(path);
  await tree.git("init", "--quiet", "--initial-branch=main");
  await tree.commit({ ...PROJECTS, ...DEFINITIONS }, "Start");
  await tree.startBranch("visit");
  await tree.commit(CALLERS, "Greet each visitor");
  await tree.switchTo("main");
  const renames: Edits = Object.fromEntries(Object.keys(DEFINITIONS).map((file) => [file, ["greet(", "welcome("]]));
  await tree.commit(renames, "Rename greet to welcome");
  await tree.git("merge", "--quiet", "--no-edit", "visit");
  return path;
}
