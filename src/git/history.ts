import type { AuthoredCommit } from "../messages/landing-commit.js";
import { type GitDir, git, gitFields, gitLines } from "./git-dir.js";
import { presentCommits } from "./objects.js";

/** The commits that `to` holds and `from` does not. */
export interface Range {
  from: string;
  to: string;
}

export interface CommitSummary {
  commit: string;
  subject: string;
  body: string;
}

export interface LoggedCommit extends CommitSummary {
  parents: string[];
}

/** Each commit's parents, children before their parents. */
export type CommitGraph = Map<string, string[]>;

/** More than one after a criss-cross; none for unrelated histories. */
export function mergeBases(dir: GitDir, a: string, b: string): Promise<string[]> {
  return gitLines(dir, ["merge-base", "--all", a, b], { allowExit: [1] });
}

/** The commits that any of `heads` holds and neither `target` nor `others` do. Unknown commits are left out. */
export async function commitsNotOn(
  dir: GitDir,
  target: string,
  heads: string[],
  others: string[] = [],
): Promise<CommitGraph> {
  if (heads.length === 0) return new Map();
  // The target stands before --ignore-missing, so that a missing target is an error. Otherwise every commit would look
  // unlanded.
  const args = ["rev-list", "--topo-order", "--parents", `^${target}`, "--ignore-missing", "--stdin"];
  const input = `${[...heads, ...others.map((commit) => `^${commit}`)].join("\n")}\n`;
  const lines = await gitLines(dir, args, { input });
  return new Map(lines.map((line) => line.split(" ")).map(([commit = "", ...parents]) => [commit, parents]));
}

/** Those of `commits` that `target` holds. */
export async function commitsOn(dir: GitDir, target: string, commits: string[]): Promise<Set<string>> {
  const [present, absent] = await Promise.all([presentCommits(dir, commits), commitsNotOn(dir, target, commits)]);
  return new Set(present.filter((commit) => !absent.has(commit)));
}

/** The commit on the target's first-parent line that brought `commit` in. */
export async function arrivalOf(dir: GitDir, target: string, commit: string): Promise<string> {
  const range = `${commit}..${target}`;
  const [line, descendants] = await Promise.all([
    gitLines(dir, ["rev-list", "--first-parent", "--parents", range]),
    gitLines(dir, ["rev-list", "--ancestry-path", range]),
  ]);
  const holders = new Set(descendants);
  const [oldest, firstParent] = line.map((entry) => entry.split(" ")).findLast(([id = ""]) => holders.has(id)) ?? [];
  return oldest === undefined || firstParent === commit ? commit : oldest;
}

/** Newest first. `args` are revisions and options for `git log`. */
export async function logCommits(dir: GitDir, args: string[], input?: string): Promise<LoggedCommit[]> {
  const fields = await gitFields(dir, ["log", "-z", "--no-patch", "--format=%H %P%n%s%n%b", ...args], { input });
  return fields.map((field) => {
    const [ids = "", subject = "", ...body] = field.trimStart().split(/\r?\n/);
    const [commit = "", ...parents] = ids.trim().split(" ");
    return { commit, parents, subject, body: body.join("\n") };
  });
}

/** The newest commit on the target's first-parent line that `head` holds. */
export async function newestLandingIn(dir: GitDir, target: string, head: string): Promise<string | undefined> {
  const oldestUnseen = (await gitLines(dir, ["rev-list", "--first-parent", "--parents", `${head}..${target}`])).at(-1);
  return oldestUnseen === undefined ? target : oldestUnseen.split(" ")[1];
}

/**
 * Revisions for a `git log` that is limited to paths. Given only `from..to`, git leaves out the oldest landing if that
 * is a merge and `from` has moved past its first parent. So the line's own start is named.
 */
export async function firstParentLine(dir: GitDir, { from, to }: Range): Promise<string[]> {
  const start = await newestLandingIn(dir, to, from);
  return ["--first-parent", start === undefined ? to : `${start}..${to}`];
}

/** A landing is a commit on the target's first-parent line. These are the ones that changed any of `paths`. */
export async function landingsOfPaths(dir: GitDir, range: Range, paths: string[]): Promise<CommitSummary[]> {
  return logCommits(dir, [...(await firstParentLine(dir, range)), "--", ...paths]);
}

/** The landings that changed these lines, numbered as they stand in `range.to`. */
export function landingsOfLines(
  dir: GitDir,
  { from, to }: Range,
  path: string,
  [first, last]: [number, number],
): Promise<CommitSummary[]> {
  return logCommits(dir, ["--first-parent", `-L${first},${last}:${path}`, `${from}..${to}`]);
}

/** The commits that are no merges, oldest first, that `head` holds and none of `landed` does. */
export async function ownCommits(dir: GitDir, head: string, landed: string[]): Promise<AuthoredCommit[]> {
  const format = ["-z", "--no-patch", "--format=%an%n%ae%n%B"];
  const args = ["log", ...format, "--no-merges", "--topo-order", "--reverse", head, "--ignore-missing", "--stdin"];
  const fields = await gitFields(dir, args, { input: landed.map((commit) => `^${commit}\n`).join("") });
  return fields.map((field) => {
    const [name = "", email = "", ...message] = field.split("\n");
    return { author: { name, email }, message: message.join("\n").trim() };
  });
}

/** The oldest landing in the range whose message holds `text`. */
export async function landingThatSays(dir: GitDir, { from, to }: Range, text: string): Promise<string | undefined> {
  const args = ["rev-list", "--first-parent", "--fixed-strings", `--grep=${text}`, to, "--ignore-missing", `^${from}`];
  return (await gitLines(dir, args)).at(-1);
}

/**
 * Adds the tip's history to git's commit-graph. Without that, each merge opens a file for every commit since its base.
 * It only saves time, so a failure is ignored.
 */
export async function indexHistory(dir: GitDir, tip: string): Promise<void> {
  await git(dir, ["commit-graph", "write", "--split", "--stdin-commits"], { input: `${tip}\n`, allowExit: [1, 128] });
}
