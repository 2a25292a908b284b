// Errors that the project's own compiler may not report, though it sees the same types.
import { isFailedOverload, isMissingSideEffect, isUnusedDirective } from "./codes.js";
import type { CompileError } from "./errors.js";

/** How many lines a call may span. */
const CALL_LINES = 20;

/** `text` is the error's file, and `all` are all the errors of the tree. */
export function mayDiffer({ code, path, line, message }: CompileError, text: string, all: CompileError[]): boolean {
  // When no overload fits, TypeScript 7 blames another line of the call, so a comment that silences it misses.
  if (isUnusedDirective(code)) {
    return all.some((call) => isFailedOverload(call.code) && call.path === path && isWithinCall(line, call.line));
  }
  const isSilencer = (above: string, index: number) =>
    /@ts-(expect-error|ignore)/.test(above) && isWithinCall(index + 1, line);
  if (isFailedOverload(code) && text.split("\n").some(isSilencer)) return true;
  // Yarn does not record which version it hoists, so two copies of a package may be one in a real install.
  return isMissingSideEffect(code) || new Set(message.match(/node_modules\/\.yarn\/\w+/g)).size > 1;
}

function isWithinCall(one: number, other: number): boolean {
  return Math.abs(one - other) <= CALL_LINES;
}
