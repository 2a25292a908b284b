import { ts } from "ts-morph";

export interface Refactor {
  kind: string;
  path: string;
  /** What a user of the old form mentions. */
  name: string;
  /** The whole file afterwards. */
  text: string;
}

const PRISMA_FIELD = /^ +(\w{5,}) +(?:String|Int|Boolean|DateTime)\b/gm;

/** Ordinary changes to one definition. None mends the code that uses it. */
export function refactorsIn(path: string, text: string): Refactor[] {
  const inserted = (kind: string, name: string, at: number, code: string): Refactor => ({
    ...{ kind, path, name },
    text: text.slice(0, at) + code + text.slice(at),
  });
  if (path.endsWith(".prisma")) {
    return [...text.matchAll(PRISMA_FIELD)].map(({ 1: name = "", index }) => {
      // Indexes and relations in the same model name the field too.
      const [start, end] = [text.lastIndexOf("{", index), text.indexOf("\n}", index)];
      const model = text.slice(start, end).replace(new RegExp(`(?<!")\\b${name}\\b`, "g"), `${name}Next`);
      return { kind: "rename a Prisma field", path, name, text: text.slice(0, start) + model + text.slice(end) };
    });
  }

  const found: Refactor[] = [];
  function visit(node: ts.Node, exported: string): void {
    const { parent } = node;
    if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.name) && ts.isCallExpression(node.initializer)) {
      if (ts.isCallExpression(parent.parent)) {
        found.push(inserted("rename a field of a schema, table or router", node.name.text, node.name.end, "Next"));
      }
    } else if (ts.isPropertySignature(node) && ts.isIdentifier(node.name)) {
      found.push(inserted("rename a prop or a member", node.name.text, node.name.end, "Next"));
    } else if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) {
      found.push(inserted("add a required prop or member", exported, node.members.pos, " added: string;"));
    } else if (ts.isFunctionDeclaration(node) && node.body && /^[a-z]/.test(exported)) {
      found.push(inserted("add a parameter", exported, node.parameters.pos, "added: symbol, "));
    }
    if (!ts.isBlock(node)) ts.forEachChild(node, (child) => visit(child, exported));
  }
  for (const statement of ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true).statements) {
    const [, name] = /^export (?:async )?(?:const|function|interface|type) (\w+)/.exec(statement.getText()) ?? [];
    if (name !== undefined && !path.endsWith(".d.ts")) visit(statement, name);
  }
  return found;
}
