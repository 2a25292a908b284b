import type { Verdict } from "./verdict.js";

/** One card's place in a chain: its landing commit has the judged tree, and the previous link as first parent. */
export interface Link {
  cardId: string;
  head: string;
  tree: string;
  commit: string;
  verdict: Verdict;
  /** A digest of the declarations that it was judged under. */
  terms: string | null;
}

/** One try at moving a target from `tip` to the end of a chain. It is stored before anything is pushed. */
export interface Attempt {
  id: string;
  target: string;
  tip: string;
  stage: "built" | "pushing" | "settled";
  links: Link[];
}

export type Outcome =
  | { kind: "landed" }
  /** The target had moved. */
  | { kind: "raced" }
  /** The process that pushed it did not live to see the answer. */
  | { kind: "interrupted" }
  /** A card changed, or could not be confirmed, before the push. */
  | { kind: "withdrawn" }
  | { kind: "refused" | "failed"; reason: string };

export function endOf(attempt: Pick<Attempt, "tip" | "links">): string {
  return attempt.links.at(-1)?.commit ?? attempt.tip;
}
