import { runGit } from "../src/git/run.js";

export interface OneFileBranch {
  name: string;
  path: string;
  text: string;
}

/** Starts each branch at `start` with one commit, all in one git process. Answers with their heads. */
export async function importBranches(cwd: string, start: string, branches: OneFileBranch[]): Promise<string[]> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const commits = branches.flatMap(({ name, path, text }) => [
    `commit refs/heads/${name}`,
    "mark :1",
    "committer Bench <bench@example.com> now",
    data(`Do ${name}`),
    `from ${start}`,
    `M 644 inline ${path}`,
    data(text),
    "get-mark :1",
  ]);
  const input = `${commits.join("\n")}\n`;
  const { stdout } = await runGit(["fast-import", "--quiet", "--date-format=now"], { cwd, input });
  return stdout.toString().trim().split("\n");
}
