import type { Vertex } from "../symbols/graph.js";
import { remembered } from "../symbols/maps.js";
import { isAbsentPackage, isLostType, isMissingModule, isMissingName, isMissingTooling } from "./doubts.js";
import { hadMember, hadName } from "./lost-names.js";
import type { NativeError } from "./native-errors.js";
import { parentsWith, type Sides } from "./sides.js";
import { isGapInStandIn } from "./stand-ins.js";
import type { Tree } from "./tree.js";

/** The messages that name a type which lacks members. */
const LACKING = [
  /^Property '[^']+' does not exist on type '(\w+)'\./,
  /^Property '[^']+' is missing in type '(\w+)' but/,
  /^Type '(\w+)' is missing the following properties/,
];

const openByTree = new WeakMap<Tree, Map<string, boolean>>();

/**
 * Whether the full judgement would drop this error too, since it comes of nothing being installed. Nearly every file
 * has such errors, and asking a parent about them would double the cost.
 */
export function isForWantOfPackages({ code, path, span, reason }: NativeError, sides: Sides): boolean {
  const { merged } = sides;
  if (isMissingTooling(code) || isGapInStandIn(reason.text)) return true;
  if (isMissingName(code)) return !hadName(path, span, sides);
  if (isMissingModule(code)) return isAlwaysMissing(path, span.slice(1, -1), sides);
  if (isLostType(code)) {
    return merged.reachesOutside(path) && !parentsWith(path, sides).some((parent) => parent.isReconfigured(path));
  }
  const type = LACKING.map((pattern) => pattern.exec(reason.text)?.[1]).find(Boolean);
  return type !== undefined && isOpen(merged, type) && !hadMember(span, reason.text, sides);
}

/** A package, or a file such as a style sheet that a parent imports and cannot find either. */
function isAlwaysMissing(path: string, module: string, sides: Sides): boolean {
  function lacks(tree: Tree, from: string): boolean {
    const isUnknown = tree.resolve(from, module) === undefined && tree.graph.imported(from, { module }).length === 0;
    return isUnknown && tree.modulesOf(from).includes(module);
  }
  if (isAbsentPackage(sides.merged, path, module)) return true;
  return (
    lacks(sides.merged, path) &&
    parentsWith(path, sides).some(({ tree, pathInParent }) => lacks(tree, pathInParent(path)))
  );
}

/** Whether every type of this name is a class that extends something from a package. */
function isOpen(tree: Tree, name: string): boolean {
  const known = remembered(openByTree, tree, () => new Map<string, boolean>());
  return remembered(known, name, () => {
    const types = [...tree.outlines.keys()]
      .flatMap((path) => tree.graph.named(path, name))
      .filter(({ definition }) => definition.kind === "class" || definition.kind === "type");
    return types.length > 0 && types.every((type) => extendsPackage(tree, type));
  });
}

function extendsPackage({ snapshot, graph }: Tree, { path, definition: { start, end } }: Vertex): boolean {
  const [, base = ""] = /^[\w\s]*\bclass \w+\s+extends (\w+)/.exec(snapshot.text(path)?.slice(start, end) ?? "") ?? [];
  return graph.named(path, base).some((used) => graph.isExternal(used) && graph.links(used).length === 0);
}
