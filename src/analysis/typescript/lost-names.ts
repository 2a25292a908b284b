// With types unknown, `describe` and `this.setState` are missing everywhere. Such an error is new only if a parent had the name.
import { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";
import { EVERYTHING, type Outline } from "../symbols/outline.js";
import { wordsIn } from "../symbols/words.js";
import { type Parent, parentsWith, type Sides } from "./sides.js";

const namesByOutline = new WeakMap<Outline, Set<string>>();

/** Whether a name may have meant something in a parent's version of this file. */
export function hadName(path: string, name: string, sides: Sides): boolean {
  return parentsWith(path, sides).some((parent) => {
    const earlierPath = parent.pathInParent(path);
    if (parent.isReconfigured(path) || parent.tree.graph.named(earlierPath, name).length > 0) return true;
    const isEdited = parent.tree.snapshot.files.get(earlierPath) !== sides.merged.snapshot.files.get(path);
    return isEdited && declaredNames(parent, earlierPath).has(name);
  });
}

/** Whether a parent had a member that an error names. */
export function hadMember(span: string, message: string, { target, head }: Sides): boolean {
  const named = new Set(wordsIn(message));
  return [target, head].some((parent) => losesMember(parent, span, named));
}

/** A type that got another base in the same change, or a module another `export *`, may now inherit the name. */
function losesMember({ changes }: Parent, span: string, named: Set<string>): boolean {
  return changes.some(({ kind, before }) => {
    const name = before?.definition.name ?? "";
    if (!before || !(kind === "removed" ? named.has(name) : kind === "shape" && name === span)) return false;
    const holder = before.definition.owner ?? `export ${EVERYTHING}`;
    return !changes.some(
      (other) => other.key === holder && other.after?.path === before.path && ["added", "shape"].includes(other.kind),
    );
  });
}

/** Every name that a file declares, in any scope. */
function declaredNames({ tree }: Parent, path: string): Set<string> {
  const outline = tree.outlines.get(path);
  if (!outline) return new Set();
  return remembered(namesByOutline, outline, () => {
    const names = new Set<string>();
    function visit(node: ts.Node): void {
      const { name } = node as ts.NamedDeclaration;
      const isMember = ts.isPropertyAccessExpression(node) || ts.isObjectLiteralElement(node);
      if (name && ts.isIdentifier(name) && !isMember) names.add(name.text);
      ts.forEachChild(node, visit);
    }
    visit(ts.createSourceFile(path, tree.snapshot.text(path) ?? "", ts.ScriptTarget.Latest));
    return names;
  });
}
