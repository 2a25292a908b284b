import { createRequire } from "node:module";
import { Command } from "commander";
import { addCheck } from "./check.js";
import { addCopyDatabase } from "./copy-database.js";
import { addDeclare } from "./declare.js";
import { addDoctor } from "./doctor.js";
import { addHook } from "./hook.js";
import { addInit } from "./init.js";
import { addLand } from "./land.js";
import { addMcp } from "./mcp.js";
import { addReplay } from "./replay.js";
import { addServe } from "./serve.js";
import { addStatus } from "./status.js";
import { addWait } from "./wait.js";
import { addWorktree } from "./worktree.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

/** Every command with its options. The command reference in the manual is generated from this too. */
export function createProgram(): Command {
  const program = new Command("integration-guard").description(description).version(version).exitOverride();
  addInit(program);
  addCheck(program);
  addLand(program);
  addWait(program);
  addStatus(program);
  addDeclare(program);
  addWorktree(program);
  addReplay(program);
  addMcp(program);
  addHook(program);
  addServe(program);
  addDoctor(program);
  addCopyDatabase(program);
  return program;
}
