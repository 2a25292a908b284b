import type { Move } from "../model/facts.js";
import { linesAs, type Owner } from "./owner.js";

export interface Ref {
  commit: string;
  /** Of its commit's message. */
  subject: string;
}

/** By its full name, so that no tag can stand in for a branch. */
export async function readRef(owner: Owner, name: string): Promise<Ref | undefined> {
  const lines = await linesAs(owner, [
    "for-each-ref",
    "--format=%(refname)%00%(objectname)%00%(contents:subject)",
    name,
  ]);
  // The name is taken for a pattern, which also matches the refs below it.
  const [, commit, subject = ""] = lines.map((line) => line.split("\0")).find(([ref]) => ref === name) ?? [];
  return commit === undefined ? undefined : { commit, subject };
}

const TAKES_OVER = /^(branch|reset|clone|fetch|push)\b|^(merge|pull)\b[^:]*: fast-forward/i;

/** How each branch came by its heads, by its reflog. */
export async function movesOf(owner: Owner, branches: string[]): Promise<Map<string, Move[]>> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gD %gs", "--ignore-missing", "--stdin"];
  const input = branches.map((branch) => `refs/heads/${branch}\n`).join("");
  const moves = new Map(branches.map((branch): [string, Move[]] => [branch, []]));
  for (const line of await linesAs(owner, args, { input })) {
    const [, commit = "", branch = "", how = ""] = /^(\w+) refs\/heads\/(\S+)@\{\d+\} (.*)/.exec(line) ?? [];
    moves.get(branch)?.push(...movesIn(branch, commit, how, branches));
  }
  return moves;
}

function movesIn(branch: string, commit: string, how: string, branches: string[]): Move[] {
  const onto = /\(finish\): \S+ onto (\w+)$/.exec(how)?.[1];
  if (onto !== undefined) {
    return [{ commit: onto, isOwn: false }, ...(onto === commit ? [] : [{ commit, isOwn: true }])];
  }
  // What comes from its own copy on a remote was made on this branch, though elsewhere.
  const source = /^(?:branch: Created from|merge) ([^\s:]+)/.exec(how)?.[1] ?? "";
  const isOwnCopy = source.replace(/^(refs\/remotes\/)?[^/]+\//, "") === branch && !branches.includes(source);
  return [{ commit, isOwn: isOwnCopy || !TAKES_OVER.test(how) }];
}
