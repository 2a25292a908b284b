#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { NEEDS_WSL } from "../messages/terminal.js";
import { errorText } from "../model/redact.js";
import { Rejection } from "../model/rejection.js";
import { UserError } from "../model/user-error.js";
import { addCheck } from "./check.js";
import { addCopyDatabase } from "./copy-database.js";
import { addDeclare } from "./declare.js";
import { addDoctor } from "./doctor.js";
import { EXIT } from "./exit-codes.js";
import { addLand } from "./land.js";
import { addMcp } from "./mcp.js";
import { showFetching } from "./progress.js";
import { addReplay } from "./replay.js";
import { addServe } from "./serve.js";
import { addStatus } from "./status.js";
import { addWorktree } from "./worktree.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("integration-guard").description(description).version(version).exitOverride();
program.hook("preAction", (_, command) => {
  if (process.platform === "win32") throw new UserError(NEEDS_WSL);
  if (command.name() !== "serve") showFetching();
});
addServe(program);
addCheck(program);
addDeclare(program);
addStatus(program);
addWorktree(program);
addMcp(program);
addLand(program);
addDoctor(program);
addReplay(program);
addCopyDatabase(program);

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own errors, and throws for --help and --version too.
  const isPrinted = error instanceof CommanderError;
  if (!isPrinted) console.error(errorText(error));
  const isFailure = !isPrinted || error.exitCode !== 0;
  if (isFailure && process.argv.includes("--json")) console.log(JSON.stringify({ error: errorText(error) }));
  const isRefused = error instanceof Rejection && ["forbidden", "conflict", "missing"].includes(error.kind);
  process.exitCode = isRefused ? EXIT.refused : isFailure ? EXIT.broken : EXIT.ok;
}
