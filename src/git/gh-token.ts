import { execFile } from "node:child_process";
import { promisify } from "node:util";

const DEADLINE_MS = 15_000;

/** Undefined where GitHub's command line is missing or signed out. */
export async function tokenFromGh(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const result = await promisify(execFile)("gh", ["auth", "token"], { env, timeout: DEADLINE_MS }).catch(
    () => undefined,
  );
  return result?.stdout.trim() || undefined;
}
