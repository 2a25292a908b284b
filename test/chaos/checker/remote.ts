import { execFile } from "node:child_process";
import { link, mkdir, readdir, readFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Commit, History, Move } from "./history.js";

const REFLOG = "logs/refs/heads/main";
const KEPT = "kept-reflogs";
const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: devNull };

export async function readRemote(gitDir: string): Promise<Pick<History, "moves" | "commits">> {
  const moves = await readMoves(gitDir);
  return { moves, commits: await readCommits(gitDir, [...new Set(moves.flatMap(({ to }) => to ?? []))]) };
}

/** git deletes a branch's reflog with it. A second name for the file keeps it, up to its last entry. */
export async function keepReflog(gitDir: string): Promise<void> {
  await mkdir(join(gitDir, KEPT), { recursive: true });
  await link(join(gitDir, REFLOG), join(gitDir, KEPT, String((await keptReflogs(gitDir)).length)));
}

/** From the files, since `git reflog` does not print the value that an update replaced. */
export async function readMoves(gitDir: string): Promise<Move[]> {
  const moves: Move[] = [];
  for (const path of await keptReflogs(gitDir)) {
    moves.push(...movesIn(await readFile(path, "utf8")));
    const { to = null, at = 0 } = moves.at(-1) ?? {};
    moves.push({ from: to, to: null, by: "someone", at });
  }
  return [...moves, ...movesIn(await readFile(join(gitDir, REFLOG), "utf8").catch(() => ""))];
}

async function keptReflogs(gitDir: string): Promise<string[]> {
  const names = await readdir(join(gitDir, KEPT)).catch(() => []);
  return names.map((_, index) => join(gitDir, KEPT, String(index)));
}

function movesIn(reflog: string): Move[] {
  const orNull = (commit: string) => (/^0+$/.test(commit) ? null : commit);
  return [...reflog.matchAll(/^(\w+) (\w+) (.*?) <.*?> (\d+) /gm)].map(([, from, to, by, seconds]) => ({
    ...{ from: orNull(from), to: orNull(to) },
    ...{ by, at: Number(seconds) * 1000 },
  }));
}

async function readCommits(gitDir: string, tips: string[]): Promise<Record<string, Commit>> {
  const args = ["log", "--format=%x00%H %T %P", "--name-only", "--no-renames", "--diff-merges=first-parent", ...tips];
  const { stdout } = await promisify(execFile)("git", args, { cwd: gitDir, env: GIT_ENV, maxBuffer: 2 ** 28 });
  const commits: Record<string, Commit> = {};
  for (const entry of stdout.split("\0").slice(1)) {
    const [ids, ...paths] = entry.split("\n").filter(Boolean);
    const [commit, tree, ...parents] = ids.trim().split(" ");
    commits[commit] = { tree, parents, paths };
  }
  return commits;
}
