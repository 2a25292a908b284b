import type { Move } from "../model/facts.js";
import { type UserDir, userLines } from "./as-user.js";
import { symbolicTarget } from "./user-refs.js";

const MOST_HEADS = 200;
const TAKES_OVER = /^(branch|reset|clone|fetch|push)\b|^(merge|pull)\b[^:]*: fast-forward/i;

/** By branch, newest entry first. */
export type Reflogs = Map<string, { commit: string; message: string }[]>;

export async function readReflogs(home: UserDir, branches: string[]): Promise<Reflogs> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gD %gs", "--ignore-missing", "--stdin"];
  const input = branches.map((branch) => `refs/heads/${branch}\n`).join("");
  const reflogs: Reflogs = new Map(branches.map((branch) => [branch, []]));
  for (const line of await userLines(home, args, { input })) {
    const [, commit = "", branch = "", message = ""] = /^(\w+) refs\/heads\/(\S+)@\{\d+\} (.*)/.exec(line) ?? [];
    reflogs.get(branch)?.push({ commit, message });
  }
  return reflogs;
}

/** The commits that a branch has pointed to, oldest first. */
export function headsIn(reflogs: Reflogs, branch: string): string[] {
  return (reflogs.get(branch) ?? [])
    .slice(0, MOST_HEADS)
    .map(({ commit }) => commit)
    .reverse();
}

/** The same for a name as a user typed it. Empty for a name that is no branch. */
export async function headsInReflog(dir: UserDir, name: string): Promise<string[]> {
  // The reflog of HEAD itself also holds every other branch that was checked out.
  for (const ref of refsNamed(name === "HEAD" ? await symbolicTarget(dir, name) : name)) {
    const args = ["rev-list", "--walk-reflogs", `--max-count=${MOST_HEADS}`, ref, "--"];
    const heads = await userLines(dir, args, { allowExit: [1, 128] });
    if (heads.length > 0) return heads.toReversed();
  }
  return [];
}

function refsNamed(name: string | undefined): string[] {
  if (name === undefined || /^[0-9a-f]{40,}$|[~^:]|@\{|\.\./.test(name)) return [];
  return name.startsWith("refs/") ? [name] : [`refs/heads/${name}`, `refs/remotes/${name}`];
}

/** Tells the heads that were made on the branch from those that it took over from another. */
export function movesIn(reflogs: Reflogs, branch: string): Move[] {
  return (reflogs.get(branch) ?? []).flatMap(({ commit, message }) => {
    const onto = /\(finish\): \S+ onto (\w+)$/.exec(message)?.[1];
    if (onto !== undefined)
      return [{ commit: onto, isOwn: false }, ...(onto === commit ? [] : [{ commit, isOwn: true }])];
    // A commit that comes from the branch's own copy on a remote was made on this branch, on another machine.
    const source = /^(?:branch: Created from|merge) ([^\s:]+)/.exec(message)?.[1] ?? "";
    const isOwnCopy = source.replace(/^(refs\/remotes\/)?[^/]+\//, "") === branch && !reflogs.has(source);
    return { commit, isOwn: isOwnCopy || !TAKES_OVER.test(message) };
  });
}
