import type { Cause } from "../../model/verdict.js";
import { code, shellWord } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, targetRef, type Wording } from "./phrases.js";

interface NumberClash {
  path: string;
  rival: string;
  number: string;
  /** The first number after the target's. */
  free: string;
}

type Fork = Record<"own" | "rival" | "last", { tool: "alembic" | "django"; path: string; id: string }>;

interface GeneratedPair {
  kind: "place" | "stamp" | "snapshot" | "journal";
  own: { path: string };
  rival: { path: string };
}

/** How to mend Drizzle's journal or a snapshot, which is never by hand. Undefined for any other file. */
export function regenerating(path: string, target: TargetName): string | undefined {
  const folder = /^(.*\/|)meta\/(_journal|\d+_snapshot)\.json$/.exec(path)?.[1];
  return folder === undefined ? undefined : regeneratingIn(folder, target);
}

function regeneratingIn(folder: string, target: TargetName): string {
  // The schema may lie in the same folder, and the branch's changes to that must stay.
  const files = [`${folder}meta`, `${folder}[0-9]*.sql`].map(shellWord).join(" ");
  const restore = code(`git checkout --no-overlay ${targetRef(target)} -- ${files}`);
  return (
    `drop this branch's generated migrations with ${restore}, generate them again with \`drizzle-kit generate\`, ` +
    "copy back any SQL that was written by hand"
  );
}

export function generatedApart(
  folder: string,
  { kind, own, rival }: GeneratedPair,
  causes: Cause[],
  target: TargetName,
): Wording {
  const [ours, theirs] = [code(own.path), `${code(rival.path)} from ${causeNames(causes, target)}`];
  const message = {
    place: `${ours} and ${theirs} were generated for the same place in Drizzle's journal. Joining them by hand leaves its snapshots wrong.`,
    stamp: `${ours} is stamped no later than ${theirs}, so Drizzle would skip it on every database that has run that one.`,
    snapshot: `${ours} has no snapshot that follows the one of ${theirs}, so the next migration would be generated from a wrong schema.`,
    journal: `Drizzle's journal lists only one of ${ours} and ${theirs}, so the other would never run.`,
  }[kind];
  // The restore takes the target's newest migrations, so its schema must be there too.
  return { message, next: mergeAndMend({ ...target, isTakenIn: false }, regeneratingIn(folder, target)) };
}

export function numberTaken({ path, rival, number, free }: NumberClash, causes: Cause[], target: TargetName): Wording {
  const fix = `renumber this branch's migrations in that folder from ${free} on, in their order and with any down scripts`;
  return {
    message: `${code(path)} takes the number ${number}, which ${causeNames(causes, target)} gave to ${code(rival)}.`,
    next: mergeAndMend(target, fix),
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
