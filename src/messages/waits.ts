import type { Wait } from "../model/card.js";
import { LABELS } from "../model/labels.js";
import type { CardName } from "../model/notice.js";
import { code, listed, shortened } from "./text.js";

export interface WaitWording {
  /** Completes "Clear, ...". */
  title: string;
  /** What someone has to do, where waiting will not do. */
  next?: string;
}

export const HOW_TO_ASK = `add the ${code(LABELS.ready)} label or comment \`/guard land\``;

export function cardName({ pull, branch }: CardName): string {
  return pull === null ? code(branch) : `#${pull}`;
}

export function waitWording(wait: Wait): WaitWording {
  switch (wait.kind) {
    case "request":
      return { title: "waiting for a request to land" };
    case "turn":
      return { title: "queued to land" };
    case "draft":
      return { title: "waiting while it is a draft", next: "A draft never lands. Mark it as ready for review." };
    case "hold":
      return { title: `waiting until ${code(LABELS.hold)} is removed` };
    case "pending-checks":
      return { title: `waiting for checks: ${names(wait.names)}` };
    case "failed-checks":
      return {
        title: `waiting on failed checks: ${names(wait.names)}`,
        next: `These checks failed: ${names(wait.names)}. Push a fix or run them again; it lands when they pass.`,
      };
    case "first-check":
      return { title: "waiting up to two minutes for a first check" };
    case "unknown-pusher":
      return { title: "waiting to learn who pushed this commit" };
    case "parents": {
      const parents = listed(wait.parents.map(cardName));
      return {
        title: `waiting for ${parents} to land`,
        next: `This branch holds unlanded commits of ${parents}. Land that work first, or take its commits out of this branch.`,
      };
    }
    case "fault":
      return { title: "retrying after an error" };
  }
}

function names(checks: string[]): string {
  return listed(checks.map((name) => code(shortened(name, 60))));
}

export function cannotLandTogether(others: CardName[]): string {
  const names = listed(others.map(cardName));
  return `This branch and ${names} hold each other's commits, so they must land together, but together they are blocked. Merge one into the other, mend what collides, and push.`;
}
