import { CommanderError } from "commander";
import { NEEDS_WSL } from "../messages/terminal.js";
import { errorText } from "../model/redact.js";
import { Rejection } from "../model/rejection.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";
import { createProgram } from "./program.js";
import { showFetching } from "./progress.js";

const program = createProgram();
program.hook("preAction", (_, command) => {
  if (process.platform === "win32") throw new UserError(NEEDS_WSL);
  if (command.name() !== "serve") showFetching();
});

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
