import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex, Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { redact } from "../../model/redact.js";
import type { ShellResult } from "../../model/worktree/shell-result.js";
import { withoutGitLocation } from "../as-user.js";

const OUTPUT_SHOWN = 3000;
/** More is kept than shown, so that a secret which the cut would split is still recognised. */
const OUTPUT_KEPT = 64_000;

// The command's status is written to descriptor 3. When our end of that closes, even because we were killed, the whole
// process group is stopped. `cat` gives the command a real pipe: `/dev/stderr` cannot be opened on Node's sockets.
const SUPERVISOR = `
trap '' TERM
(cd /; read -r line <&3; kill -s TERM 0; sleep 3; kill -s KILL 0) >/dev/null &
{ (trap - TERM; exec sh -c "$1" 3>&-); echo $? >&3; } 2>&1 | cat
`;

export interface ShellOptions {
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Receives standard output and standard error as they come. */
  onOutput?(text: string): void;
}

/** Runs a command line with no input, in a process group of its own, none of which outlives it. */
export async function runShell(cwd: string, command: string, options: ShellOptions): Promise<ShellResult> {
  const { env, timeoutMs, signal, onOutput } = options;
  if (signal?.aborted) return { outcome: "cancelled", exitCode: null, output: "" };
  const child = spawn("sh", ["-c", SUPERVISOR, "sh", command], {
    cwd,
    env: { ...withoutGitLocation(env), PWD: cwd },
    stdio: ["ignore", "pipe", "ignore", "pipe"],
    detached: true,
  });
  await once(child, "spawn");
  const [stdout, control] = [child.stdout as Readable, child.stdio[3] as Duplex];

  let ending: Omit<ShellResult, "output"> | undefined;
  const end = (outcome: ShellResult["outcome"], exitCode: number | null = null): void => {
    ending ??= { outcome, exitCode };
    control.end();
  };
  const cancel = () => end("cancelled");
  const timer = setTimeout(() => end("timed-out"), timeoutMs);
  signal?.addEventListener("abort", cancel);
  control.on("error", () => {}).on("data", (status) => end(Number(status) === 0 ? "passed" : "failed", Number(status)));

  let output = "";
  stdout.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-OUTPUT_KEPT);
    onOutput?.(text);
  });
  stdout.on("close", () => killGroup(Number(child.pid)));
  await once(child, "close");
  clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);
  return { outcome: "failed", exitCode: null, ...ending, output: endOf(output) };
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // Nothing of it is left.
  }
}

function endOf(output: string): string {
  const text = redact(stripVTControlCharacters(output).replaceAll(/\r\n?/g, "\n").trim());
  return text.length > OUTPUT_SHOWN ? `…${text.slice(-OUTPUT_SHOWN)}` : text;
}
