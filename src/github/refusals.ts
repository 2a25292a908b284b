import type { RefusalCause } from "../model/refusal.js";

/** GitHub's words vary, and one refusal may give several reasons. The one whose fix goes furthest comes first. */
const CAUSES: [RefusalCause, RegExp][] = [
  ["workflows", /without `?workflows?`? (permission|scope)/i],
  ["archived", /was archived/i],
  ["secret", /cannot contain secrets|GH009/i],
  ["large-file", /GH001|exceeds GitHub's file size limit/i],
  ["locked", /locked branch/i],
  ["merge-queue", /through the merge queue/i],
  ["creation", /creations being restricted/i],
  ["restricted", /cannot update this protected ref|not authorized to push/i],
  ["signatures", /verified signatures/i],
  ["linear-history", /must not contain merge commits/i],
  ["strategy", /(merges|merge commits) are not allowed/i],
  [
    "reviews",
    /approving review|requesting changes|code owner review|require approval|conversations? must be resolved/i,
  ],
  ["pull-request", /through a pull request/i],
  ["checks", /required status check/i],
  ["conflict", /not mergeable|merge conflict/i],
  ["permission", /not accessible by integration|returned error: 403|permission to \S+ denied|write access/i],
];

export function causeOfRefusal(words: string): RefusalCause | undefined {
  return CAUSES.find(([, pattern]) => pattern.test(words))?.[0];
}
