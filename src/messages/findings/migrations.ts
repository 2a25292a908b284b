import type { Cause } from "../../model/verdict.js";
import { code } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";

interface NumberClash {
  path: string;
  rival: string;
  number: string;
  /** The first number after the target's. */
  free: string;
}

type Fork = Record<"own" | "rival" | "last", { tool: "alembic" | "django"; path: string; id: string }>;

export function numberTaken({ path, rival, number, free }: NumberClash, causes: Cause[], target: TargetName): Wording {
  return {
    message: `${code(path)} takes the number ${number}, which ${causeNames(causes, target)} gave to ${code(rival)}.`,
    next: mergeAndMend(
      target,
      `renumber this branch's migrations in that folder from ${free} on, in their order and with any down scripts`,
    ),
  };
}

export function historyForked({ own, rival, last }: Fork, causes: Cause[], target: TargetName): Wording {
  const both = `${code(own.path)} and ${code(rival.path)} from ${causeNames(causes, target)}`;
  const follow =
    own.tool === "alembic"
      ? `set \`down_revision\` in ${code(own.path)} to ${code(last.id)}`
      : `name ${code(last.id)} as this app's entry in the \`dependencies\` of ${code(own.path)}`;
  if (own.id === rival.id) {
    return {
      message: `${both} are both revision ${code(own.id)}.`,
      next: mergeAndMend(target, `give yours an unused \`revision\`, ${follow}`),
    };
  }
  return {
    message: `${both} each continue the same history, which would leave it with two latest migrations.`,
    next: mergeAndMend(target, follow),
  };
}
