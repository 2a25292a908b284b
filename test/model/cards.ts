import { type Card, newCard } from "../../src/model/card.js";
import type { Facts } from "../../src/model/facts.js";
import { type CardChange, transition } from "../../src/model/transition.js";
import { verdictOf } from "../../src/model/verdict.js";

export function factsOf(name: string, more: Partial<Facts> = {}) {
  const pull = { subject: name, pull: name.charCodeAt(0), branch: name, title: name, description: "" };
  return { ...pull, head: `${name}1`, target: "main", readAt: 0, author: null, fork: false, ...more } as Facts;
}

export function changed(card: Card, ...changes: CardChange[]) {
  return changes.reduce(transition, card);
}

export function workingCard(name: string) {
  return newCard({ id: name, repositoryId: "repository", generation: 1 }, factsOf(name));
}

export function requestFor({ head, target }: Card, at = 0): CardChange {
  return {
    kind: "requested",
    request: { at, via: "label", actor: { id: 1, login: "writer", bot: false }, head, target },
  };
}

export function judgedAs({ head, target }: Card, outcome: "clear" | "blocked"): CardChange {
  const finding = {
    id: "f",
    rule: "type-conflict",
    severity: "block",
    message: "",
    next: "Mend it.",
    causes: [],
  } as const;
  const findings = outcome === "clear" ? [] : [{ ...finding, causes: [] }];
  return {
    kind: "judged",
    target,
    key: "",
    verdict: verdictOf({ base: "base", head, target: "tip", tree: "tree", findings, unchecked: [] }),
  };
}

/** Asked to land at `at`, with a clear verdict. */
export function readyCard(name: string, at = 0) {
  const card = workingCard(name);
  return changed(card, judgedAs(card, "clear"), requestFor(card, at));
}
