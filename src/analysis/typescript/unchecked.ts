import { gapReason, invalidSchema } from "../../messages/findings/packages.js";
import * as say from "../../messages/findings/types.js";
import type { Unchecked } from "../../model/verdict.js";
import { FILE_LIMIT_BYTES } from "../symbols/blobs.js";
import { nameOf } from "../symbols/compare.js";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import { grouped } from "../symbols/maps.js";
import type { BlamedErrors } from "./blame.js";
import type { Gap } from "./dependencies/gaps.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import type { NewErrors } from "./new-errors.js";
import { editedSince, type Sides } from "./sides.js";

/** The gaps of any further files are listed together. */
const MOST_FILES = 30;

/** What the type check could not see. A config is worth a mention only where this merge has work for it. */
export function uncheckedIn(sides: Sides, comparison: NewErrors): Unchecked[] {
  const { merged, target, head } = sides;
  const { snapshot, layout } = merged;
  const edited = [target, head].flatMap(editedSince);
  const projects = new Set(edited.filter(isScript).map((path) => layout.projectOf(path)));
  const folders = new Set(edited.flatMap(foldersAbove));
  const uncovered = comparison.selected.filter(
    (path) => isTypeScript(path) && edited.includes(path) && !merged.checkerOf(path),
  );
  return [
    ...[...snapshot.files.keys()]
      .filter((path) => snapshot.isOversized(path))
      .map((path) => ({ path, reason: say.tooLarge(FILE_LIMIT_BYTES) })),
    ...layout.projects.flatMap((project) => {
      const { path, problem, files } = project;
      const isNeeded = projects.has(project) || (files.size === 0 && folders.has(folderOf(path)));
      return problem !== undefined && isNeeded ? { path, reason: say.unreadableConfig(problem) } : [];
    }),
    ...layout.packages.unreadable
      .filter((path) => folders.has(folderOf(path)))
      .map((path) => ({ path, reason: say.UNREADABLE_MANIFEST })),
    ...gapsReached(comparison),
    ...merged.prisma.failures.map(({ path, problem }) => ({ path, reason: invalidSchema(problem) })),
    ...uncovered.map((path) => ({ path, reason: say.IN_NO_PROJECT })),
    ...importsAcross(sides).map((path) => ({ path, reason: say.UNTYPED_IMPORTER })),
  ];
}

export function unjudgedUses({ errors, change }: BlamedErrors): Unchecked[] {
  return change ? errors.map(({ path }) => ({ path, reason: say.typeFromPackage(nameOf(change)) })) : [];
}

/** One side's files that import the other side's, between TypeScript and JavaScript that the compiler passes over. */
function importsAcross({ merged, target, head }: Sides): string[] {
  const [ours = [], theirs = []] = [target, head].map((parent) => editedSince(parent).filter(isScript));
  function isBlind(path: string, others: string[]): boolean {
    const { allowJs, checkJs } = merged.checkerOf(path)?.options ?? {};
    if (checkJs || (allowJs && isTypeScript(path))) return false;
    const imported = merged.modulesOf(path).flatMap((module) => merged.resolve(path, module) ?? []);
    return imported.some((file) => others.includes(file) && isTypeScript(file) !== isTypeScript(path));
  }
  return [...ours.filter((path) => isBlind(path, theirs)), ...theirs.filter((path) => isBlind(path, ours))];
}

/** One entry for each file and reason. A missing import that is a finding needs none. */
function gapsReached({ conflicts, selected, gaps }: NewErrors): Unchecked[] {
  const isReported = ({ path }: Gap) => conflicts.some((error) => error.path === path && error.isMissingModule);
  const reached = gaps.reachedFrom(selected).filter((gap) => !isReported(gap));
  // Many files may import one generated module.
  const distinct = [...grouped(reached, ({ kind, name }) => `${kind} ${name}`).values()].flatMap((all) => all[0] ?? []);
  const files = [...new Set(distinct.map(({ path }) => path))].slice(0, MOST_FILES);
  const placed = distinct.map((gap) => (files.includes(gap.path) ? gap : { ...gap, path: "." }));
  return [...grouped(placed, ({ kind, path }) => `${kind} ${path}`).values()].flatMap((all) => {
    const [{ kind, path }] = all as [Gap];
    const reason = gapReason(kind, all.map(({ name }) => name).sort());
    return reason === undefined ? [] : { path, reason };
  });
}
