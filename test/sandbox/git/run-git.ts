import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";

const execute = promisify(execFile);

/** Nothing of the host's git set-up, such as a global hooks path, may change how the server behaves. */
export function gitEnvironment(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: devNull, LC_ALL: "C", ...extra };
}

export async function git(cwd: string, args: string[], env?: Record<string, string>): Promise<string> {
  const { stdout } = await execute("git", args, { cwd, env: gitEnvironment(env), maxBuffer: 2 ** 28 });
  return stdout.trimEnd();
}

/** For commands that answer "no" with exit status 1. Any other failure is a fault, and throws. */
export async function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  try {
    return await git(cwd, args);
  } catch (error) {
    if ((error as { code?: unknown }).code === 1) return undefined;
    throw error;
  }
}

const answers = new LRUCache<string, { text: string | undefined }>({
  maxSize: 2 ** 24,
  sizeCalculation: ({ text = "" }, key) => text.length + key.length,
});

/** `askGit` for a question about commit ids, whose answer cannot change. */
export async function askGitOnce(cwd: string, args: string[]): Promise<string | undefined> {
  const key = [cwd, ...args].join(" ");
  const answer = answers.get(key) ?? { text: await askGit(cwd, args) };
  answers.set(key, answer);
  return answer.text;
}

/** Writes `input` to git, and returns its output untrimmed. */
export async function feedGit(cwd: string, args: string[], input: Buffer | string): Promise<string> {
  const running = execute("git", args, { cwd, env: gitEnvironment(), maxBuffer: 2 ** 28 });
  // If git stops reading, its exit status says why.
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}
