import type { Misfit, Way } from "../model/ways.js";
import { WHERE_TO_SET } from "./settings.js";
import { code, listed } from "./text.js";

/** What is in the way, and the least change that clears it. */
export function misfitAdvice(misfits: Misfit[], ways: Way[]): string {
  return `${misfitReasons(misfits)} ${misfitFix(misfits, ways)}`;
}

export function misfitReasons(misfits: Misfit[]): string {
  return [...new Set(misfits.map((misfit) => `${misfit.source} ${demandOf(misfit)}.`))].join(" ");
}

export function misfitFix(misfits: Misfit[], [best]: Way[]): string {
  if (!best) return [...new Set(misfits.map(remedyOf))].join(" ");
  const isBehind = misfits.every(({ kind }) => kind === "behind");
  const byHand = isBehind ? " Or merge the target into the branch, and push." : "";
  return `Set ${wayInWords(best)} ${WHERE_TO_SET}.${byHand}`;
}

export function wayInWords({ strategy, land_via, test_merge }: Way): string {
  const lines = [`strategy: ${strategy}`, `land_via: ${land_via}`, ...(test_merge ? ["test_merge: true"] : [])];
  return listed(lines.map(code));
}

function demandOf({ kind, name = "" }: Misfit): string {
  return {
    locked: "locks the target",
    "merge-queue": "requires GitHub's merge queue",
    restricted: "lets only listed actors update the target",
    unreadable: "applies, and the App may not read it",
    unenforceable: `has the rule ${code(name)}, which the App would bypass and the Guard cannot check`,
    strategy: "does not allow this `strategy`",
    "linear-history": "forbids merge commits",
    signatures: "requires signed commits, and the Guard has no key to sign with",
    unsigned: "requires signed commits, and a merge would bring in unsigned ones",
    "pull-request": "requires a pull request, and a pushed squash does not count as one",
    "unchecked-push": "requires checks, which a pushed merge or squash has not passed",
    behind: "requires checks on a branch that is up to date",
  }[kind];
}

/** For when no setting alone would do. */
function remedyOf({ kind }: Misfit): string {
  const bypass = "Add the App to that rule's bypass list; the Guard still enforces its reviews and checks.";
  return {
    locked: "Unlock the branch.",
    "merge-queue": `Set \`mode: check-only\` ${WHERE_TO_SET}, and require the Integration Guard check, or remove the queue.`,
    restricted: "Add the App to those who may push, or to that rule's bypass list.",
    unreadable: "Grant the App read access to Administration.",
    unenforceable: "Move that rule to a ruleset that the App does not bypass.",
    strategy: "Allow merge commits or squash merging, and set `strategy` to match.",
    "linear-history": "Allow squash merging, and set `strategy: squash`.",
    signatures: "Set `land_via: api`, so that GitHub signs.",
    unsigned: "Sign the branch's commits, or set `strategy: squash`.",
    "pull-request": bypass,
    "unchecked-push": `Set \`test_merge: true\`, or \`land_via: api\`.`,
    behind: "Merge the target into the branch, and push.",
  }[kind];
}
