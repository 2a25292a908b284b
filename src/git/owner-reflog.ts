import type { Move } from "../model/facts.js";
import { type OwnerDir, ownerLines } from "./owner.js";

const TAKES_OVER = /^(branch|reset|clone|fetch|push)\b|^(merge|pull)\b[^:]*: fast-forward/i;

/** How each branch came by its heads, by its reflog. */
export async function movesOf(home: OwnerDir, branches: string[]): Promise<Map<string, Move[]>> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gD %gs", "--ignore-missing", "--stdin"];
  const input = branches.map((branch) => `refs/heads/${branch}\n`).join("");
  const moves = new Map(branches.map((branch): [string, Move[]] => [branch, []]));
  for (const line of await ownerLines(home, args, { input })) {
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
