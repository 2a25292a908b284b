import { TEST_BRANCH_FOLDER, TEST_BRANCH_PREFIX } from "../model/attempt.js";
import type { Refusal, RefusalCause } from "../model/refusal.js";
import { linksInMarkdown, linksInText } from "./links.js";
import { markdown } from "./markdown.js";
import { code, listed, longestBacktickRun, oneLine, printable, shellWord, shortId } from "./text.js";

const RETRY = "comment `/guard retry`";
const TEST_BRANCHES = code(`${TEST_BRANCH_PREFIX}*`);

const FIXES: Record<RefusalCause, string> = {
  workflows: "this changes a workflow file, so grant the App write access to Workflows",
  permission: "grant the App write access to Contents, and see that its installation is not suspended",
  archived: "unarchive the repository",
  secret: "a commit holds a secret, so take it out of the branch's history and revoke it",
  "large-file": "a commit holds a file that is too large, so take it out of the branch's history",
  locked: "unlock the branch",
  "merge-queue": "set `mode: check-only` to keep GitHub's merge queue, or remove the queue",
  restricted: "add the App to those who may push, or to the rule's bypass list",
  creation: `exempt the branches ${TEST_BRANCHES} from that rule`,
  "name-taken": `git cannot create ${TEST_BRANCHES} beside a branch named ${code(TEST_BRANCH_FOLDER)}, so rename that branch`,
  signatures: "sign the branch's commits, and set `land_via: api` so that GitHub signs the landing",
  "linear-history": "set `strategy: squash`",
  strategy: "set `strategy` to one that the repository allows",
  reviews: "get the reviews that the rule asks for",
  "pull-request": "set `land_via: api`, or add the App to the rule's bypass list",
  checks: "set `test_merge: true` or `land_via: api`, or merge the target into the branch",
  conflict: "GitHub's own merge conflicts where the Guard's does not, so comment `/guard update`",
};

/** Completes "Blocked: ...". */
export function refusalTitle(refusal: Refusal): string {
  switch (refusal.kind) {
    case "refused":
      return `the ${actOf(refusal)} was refused`;
    case "tests-failed":
      return "CI failed on the merged commit";
    case "tests-timed-out":
      return "CI did not finish on the merged commit";
    case "other-merge":
      return "GitHub would merge it differently";
    case "entangled":
      return "it cannot land by itself";
  }
}

export function refusalInBrief(refusal: Refusal): string {
  if (refusal.kind === "refused") return `the remote refused the ${actOf(refusal)}: ${code(oneLine(refusal.reason))}`;
  if (refusal.kind !== "tests-failed") return refusalTitle(refusal);
  return `${refusalTitle(refusal)}: ${linksInText(refusal.checks)}`;
}

export function refusalInMarkdown(target: string, refusal: Refusal): string {
  return [...accountOf(target, refusal), markdown(`Next: ${refusalAdvice(target, refusal)}`)].join("\n\n");
}

export function refusalAdvice(target: string, refusal: Refusal): string {
  const upstream = shellWord(`origin/${target}`);
  switch (refusal.kind) {
    case "refused": {
      const isRuleOnTestBranch =
        refusal.branch?.startsWith(TEST_BRANCH_PREFIX) && !ABOUT_CONTENT.includes(refusal.cause);
      const cause = isRuleOnTestBranch ? "creation" : refusal.cause;
      const fix = cause ? FIXES[cause] : "meet that rule or let the App bypass it";
      return `${fix}, then ${RETRY}. A new push is tried afresh too.`;
    }
    case "tests-failed":
      return `run ${code(`git fetch origin && git merge ${upstream}`)}, mend what fails, and push. If the failure is not this branch's, ${RETRY}.`;
    case "tests-timed-out":
      return `see that CI runs on pushes to ${TEST_BRANCHES}, name the checks that do in \`checks.required\`, or raise \`checks.timeout_minutes\`, then ${RETRY}.`;
    case "other-merge":
      return `run ${code(`git fetch origin && git rebase --onto ${upstream} ${shortId(refusal.base)}`)}, and push the branch. With \`land_via: push\` it would land as it is.`;
    case "entangled":
      return "merge one into the other, and close the rest.";
  }
}

const ABOUT_CONTENT: (RefusalCause | undefined)[] = [
  "workflows",
  "permission",
  "archived",
  "secret",
  "large-file",
  "name-taken",
];

function accountOf(target: string, refusal: Refusal): string[] {
  const merged = (commit: string): string => `${shortId(commit)}, the merge of this branch into ${code(target)}`;
  switch (refusal.kind) {
    case "refused": {
      const act = actOf(refusal) === "merge" ? "merge into" : "push to";
      return [markdown(`The remote refused the ${act} ${code(refusal.branch ?? target)}:`), quoted(refusal.reason)];
    }
    case "tests-failed":
      return [
        markdown(`CI failed twice with this branch, last on ${merged(refusal.commit)}:`),
        ...linksInMarkdown(refusal.checks),
      ];
    case "tests-timed-out": {
      const { commit, minutes, pending } = refusal;
      const silent = pending.length > 0 ? listed(pending.map(code)) : "any check";
      return [markdown(`After ${minutes} minutes there was no result from ${silent} on ${merged(commit)}.`)];
    }
    case "other-merge":
      return [
        markdown(
          `This branch holds commits that have landed as a squash. GitHub does not know that, so its merge would conflict or bring back what this branch undid.`,
        ),
      ];
    case "entangled": {
      const others = listed(refusal.pulls.map((pull) => `#${pull}`));
      return [`This branch and ${others} hold each other's commits, and GitHub merges one pull request at a time.`];
    }
  }
}

function actOf({ method, branch }: Extract<Refusal, { kind: "refused" }>): "merge" | "push" {
  return method.land_via === "api" && branch === undefined ? "merge" : "push";
}

export function faultInMarkdown(error: string): string {
  return `An error has kept the Guard from going on. It retries by itself.\n\n${quoted(error)}`;
}

function quoted(output: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(output) + 1));
  return [`${fence}text`, ...output.split("\n").map(printable), fence].join("\n");
}
