import type { API } from "typescript-native/sync";
import { keyOf } from "../symbols/compare.js";
import { linesOf } from "../symbols/selection.js";
import type { PlacedError, Request } from "./errors.js";
import { isTypeScript } from "./file-kinds.js";
import { exactKey, likeliestFirst } from "./inherited-errors.js";
import { isForWantOfPackages } from "./native-doubts.js";
import { nativeFinder } from "./native-errors.js";
import { NATIVE_LIMITS, withNativeCompiler } from "./native-process.js";
import { hasRetiredOption } from "./options.js";
import { needsItsFile } from "./regions.js";
import type { Sides } from "./sides.js";
import type { Tree } from "./tree.js";

/** From this many lines on, the native compiler's speed makes up for its start and for checking whole files. */
const MANY_LINES = 1500;

/**
 * Takes out of a large request the files in which the native compiler finds nothing that it does not find in a parent.
 * It only ever clears files: TypeScript 6 judges the rest, so every finding comes from one checker.
 */
export function screened(request: Request, sides: Sides, limits = NATIVE_LIMITS): Request {
  const paths = [...request.keys()].filter((path) => isReadAlike(sides.merged, path));
  if (linesIn(request, paths, sides) < MANY_LINES) return request;
  try {
    const errors = withNativeCompiler((api) => unexplainedErrors(api, request, paths, sides), limits);
    const doubtful = new Set(errors.map(({ path }) => path));
    const cleared = new Set(paths.filter((path) => !doubtful.has(path)));
    return new Map([...request].filter(([path]) => !cleared.has(path)));
  } catch {
    // Past its limits, or where it cannot start, it has cleared nothing.
    return request;
  }
}

/** The native compiler has other rules for JavaScript, and is not shown a JSX runtime, which no import names. */
function isReadAlike(tree: Tree, path: string): boolean {
  const project = tree.checkerOf(path);
  if (!project || !isTypeScript(path) || hasRetiredOption(project)) return false;
  const pragma = /@jsxImportSource\s+(\S+)/.exec(tree.snapshot.text(path) ?? "")?.[1];
  const runtime = pragma ?? project.options.jsxImportSource;
  return !path.endsWith(".tsx") || !runtime || tree.resolve(path, `${runtime}/jsx-runtime`) === undefined;
}

function linesIn(request: Request, paths: string[], { merged }: Sides): number {
  const vertices = paths.flatMap((path) => {
    const wanted = request.get(path) ?? [];
    return wanted === "whole" ? merged.graph.verticesOf(path) : wanted;
  });
  return vertices.reduce((sum, vertex) => sum + linesOf(vertex), 0);
}

function unexplainedErrors(api: API, request: Request, paths: string[], sides: Sides): PlacedError[] {
  const find = nativeFinder(api);
  let left = find(sides.merged, paths).filter(
    (error) => isAskedFor(error, request) && !isForWantOfPackages(error, sides),
  );
  for (const { tree, pathInParent } of likeliestFirst(left, sides)) {
    const files = [...new Set(left.map(({ path }) => pathInParent(path)))].filter((path) => tree.outlines.has(path));
    const known = new Set(find(tree, files).map((error) => exactKey(error, error.path)));
    left = left.filter((error) => !known.has(exactKey(error, pathInParent(error.path))));
  }
  return left;
}

/** A function or an import answers only for itself, where a class or a value may show the fault of another definition. */
function isAskedFor({ path, definition }: PlacedError, request: Request): boolean {
  const wanted = request.get(path) ?? [];
  if (wanted === "whole" || (definition?.kind !== "function" && definition?.kind !== "import")) return true;
  const keys = [keyOf(definition), definition.owner];
  return wanted.some((other) => needsItsFile(other.definition) || keys.includes(keyOf(other.definition)));
}
