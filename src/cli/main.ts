#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { errorText } from "../model/redact.js";
import { addCheck } from "./check.js";
import { EXIT } from "./exit-codes.js";
import { addLand } from "./land.js";
import { addServe } from "./serve.js";
import { addWorktree } from "./worktree.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("integration-guard").description(description).version(version).exitOverride();
addServe(program);
addCheck(program);
addWorktree(program);
addLand(program);

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own errors, and throws for --help and --version too.
  const isPrinted = error instanceof CommanderError;
  if (!isPrinted) console.error(errorText(error));
  const isFailure = !isPrinted || error.exitCode !== 0;
  if (isFailure && process.argv.includes("--json")) console.log(JSON.stringify({ error: errorText(error) }));
  process.exitCode = isFailure ? EXIT.broken : EXIT.ok;
}
