import { userInfo } from "node:os";
import { branchNameOf } from "../model/ref-names.js";
import { gitAsUser, type UserDir, userLines } from "./as-user.js";
import type { Identity } from "./commits.js";

const BRANCH_NAME_LIMIT_BYTES = 200;

/** Also refuses what git allows but would later read as an option, a commit or another ref. */
export async function isSafeBranchName(dir: UserDir, name: string): Promise<boolean> {
  const misleading = /^(-|refs\/|(HEAD|@|[0-9a-f]{40}|[0-9a-f]{64})$)|[\p{C}\s]/iu;
  if (misleading.test(name) || Buffer.byteLength(name) > BRANCH_NAME_LIMIT_BYTES) return false;
  const { code } = await gitAsUser(dir, ["check-ref-format", `refs/heads/${name}`], { allowExit: [1] });
  return code === 0;
}

export function localBranches(dir: UserDir): Promise<string[]> {
  return userLines(dir, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/"]);
}

export interface Ref {
  commit: string;
}

/** By its full name, so that no tag can stand in for a branch. */
export async function readRef(dir: UserDir, name: string): Promise<Ref | undefined> {
  return (await readRefs(dir, [name])).get(name);
}

/** Each name is taken for a pattern, so the refs below it may be in the answer too. */
export async function readRefs(dir: UserDir, names: string[]): Promise<Map<string, Ref>> {
  const format = "--format=%(refname)%00%(objectname)";
  const lines = await userLines(dir, ["for-each-ref", format, ...names]);
  return new Map(lines.map((line) => line.split("\0")).map(([name = "", commit = ""]) => [name, { commit }]));
}

export async function commitAt(dir: UserDir, ref: string): Promise<string | undefined> {
  const [commit] = await userLines(dir, ["rev-parse", "--quiet", "--verify", `${ref}^{commit}`], { allowExit: [1] });
  return commit;
}

export async function symbolicTarget(dir: UserDir, ref: string): Promise<string | undefined> {
  const [target] = await userLines(dir, ["symbolic-ref", "--quiet", ref], { allowExit: [1] });
  return target;
}

/** Undefined on a detached HEAD. */
export async function checkedOutBranch(dir: UserDir): Promise<string | undefined> {
  const ref = await symbolicTarget(dir, "HEAD");
  return ref && branchNameOf(ref);
}

export async function mergeBaseOf(dir: UserDir, a: string, b: string): Promise<string | undefined> {
  const [base] = await userLines(dir, ["merge-base", a, b], { allowExit: [1] });
  return base;
}

export async function holdsCommit(dir: UserDir, tip: string, commit: string): Promise<boolean> {
  return (await mergeBaseOf(dir, tip, commit)) === commit;
}

export async function countCommits(dir: UserDir, head: string, excluded: string[]): Promise<number> {
  const [count] = await userLines(dir, ["rev-list", "--count", head, "--not", ...excluded, "--"]);
  return Number(count);
}

/** Who would author a commit made there. */
export async function identityOf(dir: UserDir): Promise<Identity | undefined> {
  const [line = ""] = await userLines(dir, ["var", "GIT_AUTHOR_IDENT"], { allowExit: [128] });
  const [, name, email] = /^(.*) <(.*)> /.exec(line) ?? [];
  return name === undefined || email === undefined ? undefined : { name, email };
}

/** The user's git identity, or else their account's name. */
export async function localActor(dir: UserDir): Promise<string> {
  const identity = await identityOf(dir);
  return identity ? `${identity.name} <${identity.email}>` : userInfo().username;
}
