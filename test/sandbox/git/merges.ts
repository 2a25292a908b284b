import type { Repository, Signature } from "../state/model.js";
import { isKnownAncestor } from "./history.js";
import { askGitOnce, feedGit } from "./run-git.js";

/** Undefined for a conflict, and for unrelated histories. */
export async function mergedTree(repository: Repository, base: string, head: string): Promise<string | undefined> {
  const { gitDir, commits } = repository;
  if (commits.has(head) && isKnownAncestor(repository, base, head)) return commits.get(head).tree;
  return askGitOnce(gitDir, ["merge-tree", "--write-tree", base, head]).catch((error) => {
    if (!error.stderr?.includes("unrelated histories")) throw error;
    return undefined;
  });
}

export function commitText(tree: string, parents: string[], author: Signature, committer: Signature, message: string) {
  const headers = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${identity(author)}`,
    `committer ${identity(committer)}`,
  ];
  return `${headers.join("\n")}\n\n${message}\n`;
}

export async function writeCommit({ gitDir }: Repository, text: string): Promise<string> {
  return (await feedGit(gitDir, ["hash-object", "-t", "commit", "-w", "--stdin"], text)).trim();
}

function identity({ name, email, date }: Signature): string {
  return `${name} <${email}> ${Date.parse(date) / 1000} +0000`;
}
