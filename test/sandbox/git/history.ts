import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Commit, Repository, Signature } from "../state/model.js";
import { timestamp } from "../state/stamps.js";
import { askGit, askGitOnce, git } from "./run-git.js";

export const NO_COMMIT = "0".repeat(40);

const LOG_FORMAT = ["%H", "%T", "%P", "%an", "%ae", "%at", "%cn", "%ce", "%ct", "%B"].join("%n");

export function branchTip(repository: Repository, branch: string): string | undefined {
  return repository.refs.get(`refs/heads/${branch}`);
}

/** The branch that a full ref names, if it names one. */
export function branchOf(ref: string): string | undefined {
  return ref.startsWith("refs/heads/") ? ref.slice("refs/heads/".length) : undefined;
}

export function fullRef(name: string): string {
  return name.startsWith("refs/") ? name : `refs/heads/${name}`;
}

/** Branches and tags, by name. Reading git's files spares a process after every push. */
export function readRefs({ gitDir }: Repository): Map<string, string> {
  const packedFile = join(gitDir, "packed-refs");
  const packed = existsSync(packedFile) ? readFileSync(packedFile, "utf8") : "";
  const refs = new Map([...packed.matchAll(/^(\w+) (refs\/.+)$/gm)].map(([, sha, ref]) => [ref, sha]));
  for (const folder of ["refs/heads", "refs/tags"]) {
    for (const entry of readdirSync(join(gitDir, folder), { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile() && !path.endsWith(".lock"))
        refs.set(relative(gitDir, path), readFileSync(path, "utf8").trim());
    }
  }
  return new Map([...refs].filter(([ref]) => /^refs\/(heads|tags)\//.test(ref)).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Newest first, and never a parent before its child. */
export async function readLog(repository: Repository, revisions: string[]): Promise<Commit[]> {
  const args = ["log", "-z", "--topo-order", `--format=${LOG_FORMAT}`, ...revisions, "--"];
  const isFixed = revisions.every((revision) => /^(--.*|[0-9a-f]{40}(\.\.[0-9a-f]{40})?)$/.test(revision));
  const text = await (isFixed ? askGitOnce : git)(repository.gitDir, args);
  const commits = (text ?? "").split("\0").filter(Boolean).map(parseCommit);
  for (const commit of commits) repository.commits.set(commit.sha, commit);
  return commits;
}

/** Finds a commit by its id or an abbreviation of it, or by a branch, a tag or a ref. */
export async function findCommit(repository: Repository, name: string): Promise<Commit | undefined> {
  const refs = [name, `refs/${name}`, `refs/heads/${name}`, `refs/tags/${name}`];
  const id = refs.map((ref) => repository.refs.get(ref)).find(Boolean) ?? name;
  const known = repository.commits.get(id);
  if (known || !/^([0-9a-f]{7,40}|(refs\/)?pull\/\d+\/head)$/i.test(id)) return known;
  const sha = await askGit(repository.gitDir, ["rev-parse", "--quiet", "--verify", `${id}^{commit}`]);
  return sha ? (await readLog(repository, ["--no-walk", sha]))[0] : undefined;
}

export async function isAncestor(repository: Repository, ancestor: string, descendant: string): Promise<boolean> {
  if (isKnownAncestor(repository, ancestor, descendant)) return true;
  return (await askGitOnce(repository.gitDir, ["merge-base", "--is-ancestor", ancestor, descendant])) !== undefined;
}

/** Whether the commits that were read so far show it, with no git process. */
export function isKnownAncestor({ commits }: Repository, ancestor: string, descendant: string): boolean {
  const reached = new Set([descendant]);
  for (const sha of reached) {
    if (sha === ancestor) return true;
    for (const parent of commits.get(sha)?.parents ?? []) reached.add(parent);
  }
  return false;
}

function parseCommit(record: string): Commit {
  const [sha = "", tree = "", parents = "", ...rest] = record.split("\n");
  return {
    sha,
    tree,
    parents: parents.split(" ").filter(Boolean),
    author: parseSignature(rest.slice(0, 3)),
    committer: parseSignature(rest.slice(3, 6)),
    message: rest.slice(6).join("\n").trimEnd(),
  };
}

function parseSignature([name = "", email = "", seconds]: string[]): Signature {
  return { name, email, date: timestamp(Number(seconds) * 1000) };
}
