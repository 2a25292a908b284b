import type { ChangedDefinition } from "../../messages/findings/changes.js";
import { type Located, nameOf, type SymbolChange, subjectOf } from "../symbols/compare.js";
import { qualifiedName } from "../symbols/outline.js";
import { successorOf, type TreeReader } from "../symbols/successor.js";
import type { Sides } from "./sides.js";
import { signatureOf } from "./signature.js";
import type { Tree } from "./tree.js";

/** One side's change, as a finding tells it. */
export function described(change: SymbolChange, sides: Sides): ChangedDefinition {
  const { snapshot } = sides.merged;
  const { path, definition } = subjectOf(change);
  const successor = successorIn(change, sides);
  return {
    name: nameOf(change),
    kind: snapshot.files.has(path) || successor ? change.kind : "deleted",
    path,
    line: definition.line,
    from: change.before?.path,
    signature: change.after && signatureOf(definition, snapshot.text(path) ?? ""),
    successor: successor && { name: qualifiedName(successor.definition), path: successor.path },
  };
}

export function successorIn(change: SymbolChange, { merged, target, head }: Sides): Located | undefined {
  const parent = head.changes.includes(change) ? head : target;
  const versionOf = ({ outlines, snapshot }: Tree): TreeReader => ({
    outline: (path) => outlines.get(path),
    text: (path) => snapshot.text(path),
  });
  return successorOf(change, parent.changes, [versionOf(parent.tree), versionOf(merged)]);
}
