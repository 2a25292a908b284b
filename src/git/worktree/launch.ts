import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { withoutGitLocation } from "../as-user.js";

const SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;

export interface Launch {
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Sends the command's output to standard error, so that standard output holds only our JSON. */
  outputToStderr?: boolean;
}

/** Starts the user's command with no shell. Its exit code is the one that a shell would report. */
export async function launch(request: Launch): Promise<{ pid: number; exitCode: Promise<number> }> {
  const [program = "", ...args] = request.command;
  const child = spawn(program, args, {
    cwd: request.cwd,
    env: { ...withoutGitLocation(request.env), PWD: request.cwd },
    stdio: ["inherit", request.outputToStderr ? 2 : "inherit", "inherit"],
  });
  const forward = (signal: NodeJS.Signals): void => {
    // A terminal sends its keys' signals to the command too, and many programs take a second one as "quit now".
    const isFromKeyboard = isatty(0) && (signal === "SIGINT" || signal === "SIGQUIT");
    if (!isFromKeyboard) child.kill(signal);
  };
  if (child.pid === undefined) throw (await once(child, "error"))[0];

  for (const signal of SIGNALS) process.on(signal, forward);
  const exitCode = new Promise<number>((resolve) => {
    child.on("exit", (code, signal) => {
      for (const name of SIGNALS) process.off(name, forward);
      resolve(signal ? 128 + constants.signals[signal] : Number(code));
    });
  });
  return { pid: child.pid, exitCode };
}
