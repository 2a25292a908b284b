import type { SymbolChange } from "./compare.js";
import type { Graph, Vertex } from "./graph.js";
import { remembered } from "./maps.js";
import { EVERYTHING, type Source } from "./outline.js";

/** How the merged tree differs from one of its parents. */
export interface Difference {
  parent: Graph;
  /** From the parent to the merged tree. */
  changes: SymbolChange[];
  /** Where the parent has a file of the merged tree. */
  pathInParent(path: string): string;
  /** Whether this file is compiled in another way than in the parent. */
  isReconfigured(path: string): boolean;
  /** Whether a module from outside the tree has other types now. With none named, whether the file's globals do. */
  hasOtherPackages(path: string, module?: string): boolean;
}

/** Vertices whose meaning changed under them: their file has other settings, or an import leads elsewhere. */
export function rebound(
  graph: Graph,
  { parent, pathInParent, isReconfigured, hasOtherPackages }: Difference,
): Vertex[] {
  const keptExports = new Map<string, boolean>();

  function leadsElsewhere(path: string, source: Source): boolean {
    const file = graph.resolve(path, source.module);
    if (file !== parent.resolve(pathInParent(path), source.module)) return true;
    if (file === undefined && hasOtherPackages(path, source.module)) return true;
    const isKept = (wanted: Source) =>
      areAlike(graph.imported(path, wanted), parent.imported(pathInParent(path), wanted));
    // Most modules export what they did, which settles every import of them at once.
    const keepsAll = remembered(keptExports, file ?? source.module, () => isKept({ ...source, name: EVERYTHING }));
    return !keepsAll && !isKept(source);
  }

  function isRebound(vertex: Vertex): boolean {
    const { path, definition } = vertex;
    const loadsElsewhere = (module: string) => leadsElsewhere(path, { module, name: EVERYTHING });
    if (definition.shape.modules.some(loadsElsewhere) || definition.body.modules.some(loadsElsewhere)) return true;
    if (definition.source) return leadsElsewhere(path, definition.source);
    return !areAlike(graph.links(vertex), parent.links({ path: pathInParent(path), definition }));
  }

  return [...graph.outlines].flatMap(([path, { preamble }]) => {
    const isWhole =
      isReconfigured(path) || hasOtherPackages(path) || parent.outlines.get(pathInParent(path))?.preamble !== preamble;
    return isWhole ? graph.verticesOf(path) : graph.verticesOf(path).filter(isRebound);
  });
}

function areAlike(these: Vertex[], those: Vertex[]): boolean {
  return (
    these.length === those.length &&
    these.every(({ path, definition: { name, exportedAs } }, index) => {
      const other = those[index];
      return other?.path === path && other.definition.name === name && other.definition.exportedAs === exportedAs;
    })
  );
}
