import * as say from "../../messages/findings/types.js";
import type { Unchecked } from "../../model/verdict.js";
import type { Merge } from "../merge.js";
import { FILE_LIMIT_BYTES } from "../symbols/blobs.js";
import { type Breakage, breakagesOf } from "./blame.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import { newErrors } from "./new-errors.js";
import { readSides, type Sides } from "./sides.js";
import { folderOf, foldersAbove } from "./snapshot.js";

export interface TypeCheck {
  breakages: Breakage[];
  unchecked: Unchecked[];
}

/** What the rules on symbols and types share for one merge. */
export interface Study extends Sides {
  /** Runs the compiler, the first time that it is asked. */
  typeCheck(): TypeCheck;
}

export async function study(merge: Merge): Promise<Study> {
  const sides = await readSides(merge);
  let result: TypeCheck | undefined;
  return {
    ...sides,
    typeCheck() {
      result ??= typeCheck(merge, sides);
      return result;
    },
  };
}

function typeCheck({ isIgnored }: Merge, sides: Sides): TypeCheck {
  const { errors, uncovered } = newErrors(sides, isIgnored);
  const { snapshot, layout } = sides.merged;
  const edited = [sides.target, sides.head].flatMap(({ fileChanges }) =>
    fileChanges.flatMap(({ after }) => after?.path ?? []),
  );
  // A config or a manifest is worth a mention only where this merge has work for it.
  const projects = new Set(edited.filter(isScript).map((path) => layout.projectOf(path)));
  const folders = new Set(edited.flatMap(foldersAbove));
  const unchecked: Unchecked[] = [
    ...[...snapshot.files.keys()]
      .filter((path) => snapshot.isOversized(path))
      .map((path) => ({ path, reason: say.tooLarge(FILE_LIMIT_BYTES) })),
    ...layout.projects.flatMap((project) => {
      const { path, problem } = project;
      const isNeeded = projects.has(project) || (project.files.size === 0 && folders.has(folderOf(path)));
      return problem !== undefined && isNeeded ? { path, reason: say.unreadableConfig(problem) } : [];
    }),
    ...layout.packages.unreadable
      .filter((path) => folders.has(folderOf(path)))
      .map((path) => ({ path, reason: say.unreadableManifest() })),
    ...uncovered.filter(isTypeScript).map((path) => ({ path, reason: say.inNoProject() })),
  ];
  return { breakages: breakagesOf(sides, errors), unchecked: unchecked.filter(({ path }) => !isIgnored(path)) };
}
