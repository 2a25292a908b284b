import { isLockFile } from "../../packages/lock-files/names.js";
import { WrongHash } from "../../packages/supply.js";
import { select } from "../symbols/selection.js";
import { errorsIn, type ProgramScope } from "./checker.js";
import { isUntypedModule } from "./codes.js";
import { mayDiffer } from "./compiler-differences.js";
import { Gaps } from "./dependencies/gaps.js";
import { ErrorFilter } from "./error-filter.js";
import type { CompileError } from "./errors.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import { withoutInherited } from "./inherited-errors.js";
import { editedSince, type Sides } from "./sides.js";
import type { Tree } from "./tree.js";
import { seemsUnused } from "./unused-configs.js";

export interface OwnError extends CompileError {
  /** The project's own compiler is sure to report it too. */
  isCertain: boolean;
}

export interface NewErrors {
  /** The errors that the merged tree has and neither parent has. */
  conflicts: CompileError[];
  /** Those that it has from the head, and the target lacks. */
  own: OwnError[];
  /** The files that could have either. */
  selected: string[];
  gaps: Gaps;
}

export interface CheckOptions {
  isIgnored(path: string): boolean;
  /** Whether to look for the head's own errors too, which takes all that its changes reach. */
  includesOwn: boolean;
}

export function newErrors(sides: Sides, { isIgnored, includesOwn }: CheckOptions): NewErrors {
  const { merged, target, head } = sides;
  const selected = selectedFiles(sides, includesOwn).filter((path) => isChecked(merged, path) && !isIgnored(path));
  let gained = gainedIn(sides, selected, "imports");
  const hasPackages = merged.installation.source && [...merged.snapshot.files.keys()].some(isLockFile);
  if (hasPackages && gained.errors.length > 0) {
    gained = gainedIn(sides, [...new Set(gained.errors.map(({ path }) => path))], "project");
  }
  const { gaps, filter, matching } = gained;
  const isMergedAlone = head.fileChanges.length === 0;
  const notOfHead = new Set(isMergedAlone ? [] : withoutInherited(gained.errors, head, matching));
  const conflicts = [...notOfHead].filter((error) => !filter.explains(error));

  // What the target could not see may have hidden the same error there.
  const gapsOfTarget = new Gaps(target.tree, target.tree);
  function isCertain(error: CompileError): boolean {
    const { path, code } = error;
    if (!gaps.isKnown(path) || gapsOfTarget.lacksTypes(target.pathInParent(path))) return false;
    if (seemsUnused(merged.checkerOf(path)?.path ?? "", target.tree, gapsOfTarget)) return false;
    if (mayDiffer(error, merged.snapshot.text(path) ?? "", gained.all)) return false;
    return isUntypedModule(code) ? !gaps.mayLackGlobals(path) : !filter.explains(error);
  }
  const own = (includesOwn ? gained.errors : [])
    .filter((error) => !notOfHead.has(error) && !filter.isOfMissingImport(error))
    .map((error) => ({ ...error, isCertain: isCertain(error) }))
    .filter((error) => gaps.isKnown(error.path) || !filter.explains(error));
  return { conflicts, own, selected, gaps };
}

/** Nothing is found in other JavaScript, and asking would fetch all its packages. */
function isChecked(tree: Tree, path: string): boolean {
  if (isTypeScript(path) || !isScript(path)) return isTypeScript(path);
  return tree.checkerOf(path)?.options.checkJs || (tree.snapshot.text(path)?.includes("@ts-check") ?? false);
}

/** The errors in some files of the merged tree that the target lacks. */
function gainedIn(sides: Sides, paths: string[], scope: ProgramScope) {
  const { merged, target } = sides;
  const all = errorsIn(merged, paths, scope);
  if (merged.installation.wrongHashes.length > 0) throw new WrongHash(merged.installation.wrongHashes);
  const gaps = new Gaps(merged, target.tree);
  const filter = new ErrorFilter(sides, gaps, all);
  const matching = { merged, scope, mayLackGlobals: (path: string) => gaps.mayLackGlobals(path) };
  const real = all.filter((error) => !filter.isNoise(error));
  return { all, errors: withoutInherited(real, target, matching), gaps, filter, matching };
}

function selectedFiles({ merged, target, head }: Sides, includesOwn: boolean): string[] {
  const [byHead, byTarget] = [editedSince(target), new Set(editedSince(head))];
  // Within one file order matters too, and so does a name that is left unused. The graph knows of neither.
  const edited = byHead.filter((path) => merged.outlines.has(path) && (includesOwn || byTarget.has(path)));
  const reached = select(merged.graph, target, head.fileChanges.length > 0 ? head : undefined, includesOwn);
  return [...new Set([...edited, ...reached.map(({ path }) => path)])];
}
