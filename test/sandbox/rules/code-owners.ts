import ignore from "ignore";
import { branchTip } from "../git/history.js";
import { git } from "../git/run-git.js";
import { includesRole, roleOf } from "../http/access.js";
import { findAccount } from "../state/accounts.js";
import type { Account, Hub, Pull, Repository } from "../state/model.js";

const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MAX_BYTES = 3 * 2 ** 20;

export interface Owner {
  name: string;
  people: Account[];
}

/** For each changed file that has owners, those of whom one must approve. The base branch's file decides. */
export async function ownersOfChanges(hub: Hub, { repository, base, head }: Pull): Promise<Owner[][]> {
  const tip = branchTip(repository, base.ref) ?? base.sha;
  const lines = parse(await readFile(repository, tip));
  if (lines.length === 0) return [];
  const changed = await git(repository.gitDir, ["diff", "--name-only", "--no-renames", "-z", `${tip}...${head.sha}`]);
  return changed
    .split("\0")
    .filter(Boolean)
    .map((path) => lines.findLast(({ pattern }) => matches(pattern, path))?.owners ?? [])
    .map((names) => names.map((name) => resolve(hub, repository, name)).filter(({ people }) => people.length > 0))
    .filter((owners) => owners.length > 0);
}

async function readFile({ gitDir }: Repository, commit: string): Promise<string> {
  const present = (await git(gitDir, ["ls-tree", "--name-only", commit, ...PLACES])).split("\n");
  const path = PLACES.find((place) => present.includes(place));
  const text = path ? await git(gitDir, ["cat-file", "blob", `${commit}:${path}`]) : "";
  return Buffer.byteLength(text) < MAX_BYTES ? text : "";
}

/** GitHub skips a line that negates or has a range. */
function parse(text: string) {
  return text
    .split("\n")
    .map((line) => line.replace(/(^|\s)#.*/s, "").trim())
    .map((line) => line.split(/(?<!\\)\s+/))
    .map(([pattern = "", ...owners]) => ({ pattern, owners }))
    .filter(({ pattern }) => pattern !== "" && !/^!|\[.*\]/.test(pattern));
}

/** Unlike in gitignore, `docs/*` stops short of nested folders. */
function matches(pattern: string, path: string): boolean {
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  return matcher.ignores(path) && !(pattern.endsWith("/*") && folder !== "" && matcher.ignores(folder));
}

/** An owner counts only with write access, which a team must hold itself. */
function resolve(hub: Hub, repository: Repository, written: string): Owner {
  const name = written.replace(/^@/, "");
  const team = hub.teams.find(
    ({ organization, slug }) => `${organization.login}/${slug}`.toLowerCase() === name.toLowerCase(),
  );
  if (team) return { name, people: includesRole(team.roles.get(repository), "push") ? [...team.members] : [] };
  const account = written.startsWith("@")
    ? findAccount(hub, name)
    : [...hub.accounts.values()].find(({ email }) => email === written);
  return { name, people: account && includesRole(roleOf(hub, account, repository), "push") ? [account] : [] };
}
