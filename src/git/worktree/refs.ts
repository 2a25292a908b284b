import { userInfo } from "node:os";
import { gitAsOwner, ownerLines, type Site } from "./as-owner.js";

const BRANCH_NAME_LIMIT_BYTES = 200;

/** Also refuses what git allows but would later read as an option, a commit or another ref. */
export async function isBranchName(site: Site, name: string): Promise<boolean> {
  const misleading = /^(-|refs\/|(HEAD|@|[0-9a-f]{40}|[0-9a-f]{64})$)|[\p{C}\s]/iu;
  if (misleading.test(name) || Buffer.byteLength(name) > BRANCH_NAME_LIMIT_BYTES) return false;
  const { code } = await gitAsOwner(site, ["check-ref-format", `refs/heads/${name}`], { allowExit: [1] });
  return code === 0;
}

export function localBranches(site: Site): Promise<string[]> {
  return ownerLines(site, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/"]);
}

export async function commitAt(site: Site, ref: string): Promise<string | undefined> {
  const [commit] = await ownerLines(site, ["rev-parse", "--quiet", "--verify", `${ref}^{commit}`], { allowExit: [1] });
  return commit;
}

export async function symbolicTarget(site: Site, ref: string): Promise<string | undefined> {
  const [target] = await ownerLines(site, ["symbolic-ref", "--quiet", ref], { allowExit: [1] });
  return target;
}

export async function mergeBaseOf(site: Site, a: string, b: string): Promise<string | undefined> {
  const [base] = await ownerLines(site, ["merge-base", a, b], { allowExit: [1] });
  return base;
}

export async function holdsCommit(site: Site, tip: string, commit: string): Promise<boolean> {
  return (await mergeBaseOf(site, tip, commit)) === commit;
}

/** `excluded` are commits, or options such as `--remotes`. */
export async function countCommits(site: Site, head: string, excluded: string[]): Promise<number> {
  const [count] = await ownerLines(site, ["rev-list", "--count", head, "--not", ...excluded, "--"]);
  return Number(count);
}

/** Who is at the keyboard, as far as a machine with no login to ask can tell. */
export async function localActor(site: Site): Promise<string> {
  const [identity] = await ownerLines(site, ["var", "GIT_AUTHOR_IDENT"], { allowExit: [128] });
  return identity?.replace(/(?<=>).*/, "") ?? userInfo().username;
}
