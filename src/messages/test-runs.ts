// What `land --test` says.
import type { FailedCheck } from "../model/refusal.js";
import type { ShellResult } from "../model/worktree/shell-result.js";
import { code, shellWord } from "./text.js";

export const TEST_NEEDS_LOCAL_MODE =
  "With GUARD_URL set, the service lands the branch, and it never runs a command. Set `test_merge: true` to have your CI test the merge, or unset GUARD_URL.";

export function testOutput(step: "test" | "set-up", { outcome, exitCode, output }: ShellResult): string {
  const ending = outcome === "timed-out" ? "ran past `checks.timeout_minutes`" : `exited with ${exitCode}`;
  const command =
    step === "test" ? "The test command" : "It could not be run: the set-up command in `integration-guard.setup`";
  return `${command} ${ending}.${output === "" ? "" : ` Its output ends:\n\n${output}`}`;
}

export function hasOtherTest(branch: string, test: string): string {
  return `${code(branch)} is already waiting to land if ${code(test)} passes. Let that \`land\` finish, or stop it first.`;
}

export function testsFailed(branch: string, target: string, checks: FailedCheck[]): string {
  const { name = "", output = "" } = checks.at(-1) ?? {};
  return `${code(name)} fails on this branch's merge into ${code(target)}. ${output}\n\nMerge the target in with ${code(`integration-guard worktree update ${shellWord(branch)}`)}, mend what fails, commit, and land again.`;
}

export function targetFailsToo(target: string, own: FailedCheck[], onTarget: FailedCheck[]): string {
  const { name = "", output = "" } = own.at(-1) ?? onTarget.at(-1) ?? {};
  return `${code(name)} fails on this branch's merge, and on ${code(target)} by itself too. On the merge: ${output}\n\nCheck the command, or land a branch that makes it pass.`;
}

export function testsNeverEnded(minutes: number): string {
  return `The tests had no result after ${minutes} minutes. Raise \`checks.timeout_minutes\`, or land again.`;
}
