import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { askBatch } from "./batch.js";
import type { GitDir } from "./git-dir.js";
import { presentCommits, treeOf } from "./objects.js";
import { GitError } from "./run.js";

const WITHOUT_PADDING = /[^\0- ,:;<>"\\'](.*[^\0- ,:;<>"\\'])?/s;

export interface Identity {
  name: string;
  email: string;
}

export interface NewCommit {
  tree: string;
  /** Full ids. */
  parents: string[];
  message: string;
  author: Identity;
  /** By default the author. */
  committer?: Identity;
  /** Seconds since 1970 and a zone, as in `1700000000 +0100`. By default now. */
  date?: string;
}

/** The commit that `git commit-tree` would make. That takes a process for each one, and a chain has dozens. */
export async function createCommit(dir: GitDir, commit: NewCommit): Promise<string> {
  const { message, author, committer = author, date = now() } = commit;
  const parents = [...new Set(commit.parents)];
  if ((await presentCommits(dir, parents)).length < parents.length)
    throw GitError.of(["hash-object"], `a parent object is missing, among ${parents.join(", ")}`);
  const headers = [
    `tree ${await treeOf(dir, commit.tree)}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${identityLine(author)} ${date}`,
    `committer ${identityLine(committer)} ${date}`,
  ];
  const draft = `commit-${randomUUID()}`;
  try {
    await writeFile(join(dir.path, draft), `${headers.join("\n")}\n\n${message.replaceAll("\0", "")}`);
    const args = ["hash-object", "-w", "-t", "commit", "--no-filters", "--stdin-paths"];
    return String(await askBatch(dir, { args, input: `${draft}\n`, ending: "\n" }));
  } finally {
    await rm(join(dir.path, draft), { force: true });
  }
}

/** A commit that only lets git merge onto `tree`, and that never lands. */
export function scratchCommit(dir: GitDir, tree: string, parents: string[], message: string): Promise<string> {
  return createCommit(dir, { tree, parents, message, author: { name: "Integration Guard", email: "" } });
}

/** For a commit that the user's own git has to make, such as a signed one. */
export function commitCommand(commit: NewCommit): { args: string[]; env: NodeJS.ProcessEnv; input: string } {
  const { tree, parents, message, author, committer = author, date } = commit;
  const env = Object.fromEntries(
    Object.entries({ AUTHOR: author, COMMITTER: committer }).flatMap(([role, { name, email }]) => [
      [`GIT_${role}_NAME`, name],
      [`GIT_${role}_EMAIL`, email],
      [`GIT_${role}_DATE`, date],
    ]),
  );
  return { args: ["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent])], env, input: message };
}

/** As git does, it drops punctuation at either end, and each character that would end the field or the line. */
function identityLine({ name, email }: Identity): string {
  const clean = (text: string): string => WITHOUT_PADDING.exec(text)?.[0].replace(/[\0\n<>]/g, "") ?? "";
  if (clean(name) === "") throw GitError.of(["hash-object"], `the name for <${clean(email)}> is empty`);
  return `${clean(name)} <${clean(email)}>`;
}

function now(): string {
  const date = new Date();
  return `${Math.floor(date.getTime() / 1000)} ${/[+-]\d{4}/.exec(date.toTimeString())?.[0]}`;
}
