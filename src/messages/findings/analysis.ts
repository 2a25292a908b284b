import type { RuleName } from "../../model/rules.js";
import { EITHER_SETTINGS_FILE } from "../settings.js";
import { code, listed, plural, shortened } from "../text.js";
import type { Wording } from "./phrases.js";

/** Why an analysis stopped short. `detail` is the limit, the error's text or the packages. */
export interface Setback {
  kind: "time" | "memory" | "size" | "crash" | "registry" | "hash";
  detail: string;
  isGitError?: boolean;
}

/** A workflow takes no comment or flag, and has no operator. */
const STEPS = {
  retry: {
    usual:
      "Ask again with `/guard retry`, or run the command again. If it recurs, report the error to whoever runs the Guard.",
    inWorkflow: "Re-run this job. If it recurs, report the error in the Action's repository.",
  },
  fetch: {
    usual: "Run the command again once the registry answers, or install the dependencies in this checkout.",
    inWorkflow: "Re-run this job once the registry answers.",
  },
  accept: {
    usual: "A person who has checked the merge can accept this finding.",
    inWorkflow: `To let unfinished checks pass, land \`rules: { analysis-incomplete: warn }\` in ${EITHER_SETTINGS_FILE}.`,
  },
};

const REMEDIES: Partial<Record<Setback["kind"], string>> = {
  crash: STEPS.retry.usual,
  registry: `${STEPS.fetch.usual} To ask no registry, land \`dependency_types: false\` in ${EITHER_SETTINGS_FILE}.`,
  hash: "Find out why the two differ. If the lock file is wrong, have the package manager write that entry again, and commit it.",
};

export function analysisIncomplete({ kind, detail }: Setback, rules: RuleName[]): Wording {
  const event = {
    time: `hit its time limit of ${detail}`,
    memory: `hit its memory limit of ${detail}`,
    size: `hit a size limit (${detail})`,
    crash: `crashed (${code(shortened(detail, 300))})`,
    registry: `could not get a package (${code(shortened(detail, 300))})`,
    hash: `found that the registry's archive of ${code(shortened(detail, 300))} does not match the hash in the lock file`,
  }[kind];
  const missing = listed(rules.map(code), rules.length) || "the rules beyond git's own merge";
  const remedy =
    REMEDIES[kind] ??
    `Split the branch, or land a change that lists generated files under \`ignore\` in ${EITHER_SETTINGS_FILE}.`;
  return {
    message: `The analysis ${event}, so ${missing} did not finish.`,
    next: `${remedy} ${STEPS.accept.usual}`,
  };
}

/** A finding's next step, in terms of what the Action's user can do. */
export function nextInWorkflow(next: string): string {
  return Object.values(STEPS).reduce((text, { usual, inWorkflow }) => text.replace(usual, inWorkflow), next);
}

export const NOT_RUN_ON_CONFLICTS = "What depends on this file's conflict is judged once that is resolved.";

export const NOT_RUN_WITHOUT_MERGE = "No other rule ran, because there is no merge to read.";

export function earlierHeadsLost(count: number): string {
  return `${plural(count, "earlier head")} of this branch can no longer be fetched, so a fault that a rebase brought may be missed.`;
}

export function updatesSkipped(count: number): string {
  return `The branch took the target in so often that the faults of ${plural(count, "such update")} were not looked for.`;
}

export function noAnalysisFor(language: string): string {
  return `No analysis for ${language}.`;
}

export function languagesNotListed(error: string): string {
  return `The languages with no analysis could not be listed: ${code(shortened(error, 300))}`;
}

export function fileTooLarge(limitMb: number): string {
  return `The file is over the limit of ${limitMb} MB.`;
}

export function tooMuchToRead(limitMb: number): string {
  return `more than ${limitMb} MB of files to read`;
}
