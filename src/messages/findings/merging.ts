import { SETTINGS_PATH } from "../../model/settings.js";
import type { SettingsProblem } from "../../model/settings-file.js";
import type { Cause, ConflictLines, Place, Verdict } from "../../model/verdict.js";
import { code, listed, plural, shortId } from "../text.js";
import { relocking } from "./lock-files.js";
import { regenerating } from "./migrations.js";
import { afterFetch, causeNames, mergeAndMend, type TargetName, targetRef, type Wording } from "./phrases.js";

export type ConflictShape =
  | { kind: "lines"; places: Place[] }
  | { kind: "binary" | "deleted-on-target" | "deleted-on-head" }
  | { kind: "other"; description: string };

export function textConflict(path: string, shape: ConflictShape, causes: Cause[], target: TargetName): Wording {
  const [file, other] = [code(path), causeNames(causes, target)];
  const keepOrDelete = mergeAndMend(target, `keep ${file} with \`git add\` or delete it with \`git rm\``);
  const byTool = relocking(path, target) ?? regenerating(path, target);
  switch (shape.kind) {
    case "lines": {
      const lines = listed(shape.places.map(({ line, endLine }) => `${line}-${endLine}`));
      return {
        message: `This branch and ${other} changed the same part of ${file} (lines ${lines} of the merged file).`,
        next: mergeAndMend(target, byTool ?? `resolve the conflict in ${file}`),
      };
    }
    case "binary":
      return {
        message: `This branch and ${other} both changed ${file}, which git cannot merge line by line.`,
        next: mergeAndMend(target, byTool ?? `choose or regenerate ${file}`),
      };
    case "deleted-on-target":
      return { message: `This branch changes ${file}, which ${other} deleted.`, next: keepOrDelete };
    case "deleted-on-head":
      return { message: `This branch deletes ${file}, which ${other} changed.`, next: keepOrDelete };
    case "other":
      return {
        message: `This branch and ${other} collide at ${file}: ${code(shape.description)}`,
        next: mergeAndMend(target, "resolve what `git status` lists as unmerged"),
      };
  }
}

export function unrelatedHistory(root: string, target: TargetName): Wording {
  const newBranch = afterFetch(target, `git switch -c new-branch ${targetRef(target)}`);
  return {
    message: `This branch starts at its own root commit, ${shortId(root)}, and shares no history with ${code(target.branch)}.`,
    next: `Run ${newBranch}, bring your changes over with \`git cherry-pick\`, and push that branch instead.`,
  };
}

export function targetRewritten(removed: Cause[], count: number, newest: string, target: TargetName): Wording {
  const rebase = afterFetch(target, `git rebase --onto ${targetRef(target)} ${shortId(newest)}`);
  return {
    message:
      `This branch holds ${plural(count, "commit")} that someone removed from ${code(target.branch)} ` +
      `(${causeNames(removed, target)}). Landing it would bring that work back.`,
    next:
      `Run ${rebase}, check with ${code(`git log ${targetRef(target)}..`)} that your own commits are all there, ` +
      "and replace your branch with `git push --force-with-lease`.",
  };
}

export function badSettings(problem: SettingsProblem, where: "merge" | "in-force"): Wording {
  const file = code(problem.path ?? SETTINGS_PATH);
  const fault = `line ${problem.line}${problem.key ? `, ${code(problem.key)}` : ""}: ${problem.message}`;
  if (where === "merge") {
    return { message: `This branch leaves ${file} invalid at ${fault}.`, next: "Correct that line, commit and push." };
  }
  return {
    message: `Nothing can land while ${file} is invalid at ${fault}.`,
    next: "Land a change that corrects that line. This branch needs no change.",
  };
}

export function keptBoth(noun: string): string {
  return `kept both sides' ${noun}`;
}

export function settledHeading({ tree }: Pick<Verdict, "tree">): string {
  return tree === null ? "Conflicts that need no choice" : "Conflicts settled";
}

export function moreLines(count: number): string {
  return `… and ${plural(count, "more line")}`;
}

/** Each side of each conflict, under a label. */
export function labelledSides(sides: ConflictLines[] = []): { label: string; lines: string[] }[] {
  return sides.flatMap(({ line, target, head }) =>
    Object.entries({ "the target": target, "this branch": head }).map(([side, lines]) => ({
      label: `At line ${line}, ${side} has${lines.length > 0 ? ":" : " nothing."}`,
      lines: lines.map((text) => text.replaceAll("\t", "  ")),
    })),
  );
}
