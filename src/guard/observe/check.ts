import { type Analyst, judgeOnce } from "../../analysis/analyst.js";
import { type Declared, questionOf } from "../../analysis/question.js";
import { settingsAt } from "../../analysis/settings-at.js";
import { wasSquashedInto } from "../../analysis/squashed.js";
import { homeOf } from "../../git/as-user.js";
import { fetchForMerge } from "../../git/partial-clone.js";
import { sidesOfPullMerge } from "../../git/pull-merge.js";
import { headsInReflog } from "../../git/reflog.js";
import {
  checkoutFolders,
  defaultTarget,
  isPartialClone,
  openUserRepository,
  resolveCommit,
  type UserRepository,
  withBorrowedObjects,
} from "../../git/user-repository.js";
import type { TargetName } from "../../messages/findings/phrases.js";
import { code } from "../../messages/text.js";
import type { Settings } from "../../model/settings.js";
import { UserError } from "../../model/user-error.js";
import type { Verdict } from "../../model/verdict.js";

export interface CheckRequest {
  repo: string;
  head: string;
  target?: string;
  /** The merge-base that was recorded earlier. */
  base?: string;
  /** The heads that are known to have landed on the target as squashes. */
  squashedHeads?: string[];
  declared?: Declared;
  /** The pull request's title and body. */
  description?: string;
  isFork?: boolean;
  /** In place of the target's file. The service's hold what was set on its page too. */
  settings?: Settings;
  /** How its advice names the target, where `target` is a commit. */
  targetName?: TargetName;
}

const TOO_SHALLOW = "This shallow clone does not reach the merge-base. Run `git fetch --unshallow` and try again.";

/** For a head that a person named. GitHub's merge of a pull request already holds the target, so its sides are judged. */
export async function checkNamed(request: CheckRequest): Promise<Verdict> {
  const repository = await openUserRepository(request.repo);
  const sides = await sidesOfPullMerge({ path: repository.path }, await commitNamed(repository, request.head));
  if (!sides) return check(request);
  if (!(await resolveCommit(repository, sides.head))) throw new UserError(TOO_SHALLOW);
  if (request.target !== undefined) return check({ ...request, head: sides.head });
  const usual = await defaultTarget(repository);
  return check({ ...request, ...sides, targetName: usual === undefined ? undefined : targetNameOf(usual) });
}

/** The verdict on a head in someone's own repository, with no server. It fetches packages, and no commit. */
export async function check(request: CheckRequest, judge: Analyst["judge"] = judgeOnce): Promise<Verdict> {
  const repository = await openUserRepository(request.repo);
  const targetRef = request.target ?? (await defaultTarget(repository));
  if (targetRef === undefined) throw new UserError("Cannot tell which branch is the target. Name it with --target.");
  const [target, head, earlierBase, reflog] = await Promise.all([
    commitNamed(repository, targetRef),
    commitNamed(repository, request.head),
    request.base === undefined ? undefined : commitNamed(repository, request.base),
    headsInReflog({ path: repository.path }, request.head),
  ]);
  if (isPartialClone(repository)) await fetchForMerge({ path: homeOf(repository) }, target, [head]);

  const verdict = await withBorrowedObjects(repository, async (git) => {
    const { settings, problems } = await settingsAt(git, target);
    const formerTips = earlierBase === undefined ? [] : [earlierBase];
    const isSquashed = earlierBase !== undefined && (await wasSquashedInto(git, target, earlierBase));
    return judge(
      questionOf({
        git,
        target,
        head,
        targetName: request.targetName ?? targetNameOf(targetRef),
        settings: request.settings ?? settings,
        settingsProblems: problems,
        targetHoldsSettings: true,
        formerTips,
        squashedHeads: isSquashed ? formerTips : (request.squashedHeads ?? []),
        earlierHeads: reflog.filter((commit) => commit !== head),
        declared: request.declared,
        description: request.description ?? "",
        packageAccess: { checkouts: checkoutFolders(repository), isFork: request.isFork },
      }),
    );
  });
  if (verdict.base === null && repository.shallowFile) throw new UserError(TOO_SHALLOW);
  return verdict;
}

async function commitNamed(repository: UserRepository, name: string): Promise<string> {
  const commit = await resolveCommit(repository, name);
  if (commit === undefined) throw new UserError(`${code(name)} names no commit here. Check its spelling, or fetch it.`);
  return commit;
}

function targetNameOf(ref: string): TargetName {
  const branch = /^(?:refs\/remotes\/)?origin\/(.+)$/.exec(ref)?.[1];
  return branch === undefined ? { branch: ref } : { branch, remote: "origin" };
}
