import { scratchCommit } from "../../git/commits.js";
import { GitError } from "../../git/run.js";
import { checkoutFolders, isPartialClone, type UserRepository } from "../../git/user-repository.js";
import { shortId } from "../../messages/text.js";
import type { Replayed, SkipReason } from "../../model/replay.js";
import type { Verdict } from "../../model/verdict.js";
import type { Analyst } from "../analyst.js";
import { type Question, questionOf } from "../question.js";
import { isSquashOf } from "../squashed.js";
import type { PastMerge } from "./past-merges.js";

const LACKS_OBJECT = /git [\w-]+ failed: .*(missing|unable to read|bad (object|file)|could not read)/i;

/** What stays the same from one past merge to the next. */
export interface ReplayContext extends Pick<Question, "git" | "targetName" | "settings"> {
  repository: UserRepository;
  judge: Analyst["judge"];
}

/** One verdict for each of its heads, or why there can be none. */
export async function rejudge(context: ReplayContext, merge: PastMerge): Promise<Replayed[] | SkipReason> {
  const { repository, git } = context;
  const [head] = merge.heads;
  if (head === undefined) return "head-not-fetched";
  try {
    const isOther = merge.kind === "squash" && !(await isSquashOf(git, merge.commit, merge.target, head));
    if (isOther) return repository.shallowFile ? "shallow-clone" : "other-head";
    const replayed = await judgeEachHead(context, merge);
    const verdicts = replayed.map(({ verdict }) => verdict);
    if (repository.shallowFile && verdicts.some(({ base }) => base === null)) return "shallow-clone";
    const lacksObject = verdicts.some(({ unchecked }) => unchecked.some(({ reason }) => LACKS_OBJECT.test(reason)));
    return lacksObject && isPartialClone(repository) ? "partial-clone" : replayed;
  } catch (error) {
    if (error instanceof GitError && isPartialClone(repository)) return "partial-clone";
    throw error;
  }
}

/** Each head of an octopus is merged onto the previous one's result, as in a chain of landings. */
async function judgeEachHead(context: ReplayContext, merge: PastMerge): Promise<Replayed[]> {
  const { heads, description, target: tip, ...landed } = merge;
  const replayed: Replayed[] = [];
  const scratchCommits = new Map<string, string>();
  const { git, targetName, settings, repository } = context;
  // git keeps no declaration and no record of earlier tips, so the questions hold neither.
  const common = { git, targetName, settings, description, packageAccess: { checkouts: checkoutFolders(repository) } };
  let target = tip;
  for (const [index, head] of heads.entries()) {
    const start = performance.now();
    const verdict = await context.judge(questionOf({ ...common, target, head }));
    replayed.push({ ...landed, seconds: secondsSince(start), verdict: withRealCommits(verdict, scratchCommits) });
    if (verdict.tree === null || index === heads.length - 1) continue;
    target = await scratchCommit(git, verdict.tree, [target, head], landed.title);
    scratchCommits.set(target, head);
  }
  return replayed;
}

/** The repository does not have our scratch commits, so the verdict names the head that each one merged. */
function withRealCommits(verdict: Verdict, scratchCommits: Map<string, string>): Verdict {
  let json = JSON.stringify(verdict);
  for (const [made, head] of scratchCommits)
    json = json.replaceAll(made, head).replaceAll(shortId(made), shortId(head));
  return JSON.parse(json);
}

export function secondsSince(start: number): number {
  return Math.round(performance.now() - start) / 1000;
}
