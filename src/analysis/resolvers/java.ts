import type { Syntax } from "../languages/syntax.js";
import type { Entry, Group } from "./entries.js";
import { bracketed, entryMaker, firstLine, holds, resolverFor } from "./grammars.js";

const entryOf = entryMaker(groupOf);

export const resolver = await resolverFor("java", (root) => root.children.map(declaration));

function declaration(node: Syntax): Entry {
  if (node.type === "import_declaration") {
    const path = node.text.replace(/^import\s+(static\s+)?|\s*;$/g, "");
    const name = path.endsWith("*") ? path : path.replace(/.*\./, "");
    return entryOf(node, path, "free", { names: [name], isImport: true });
  }
  const declarators = node.all("declarator");
  if (declarators.length > 0) {
    const names = declarators.map((declarator) => declarator.child("name")?.text ?? "");
    const runs = holds(node, ({ type }) => /^(method_invocation|(update|assignment)_expression)$/.test(type));
    // Lombok makes a constructor that takes the fields in their order.
    const [modifiers] = node.parent?.parent?.ofType("modifiers") ?? [];
    const isArgument = /@(\w+ArgsConstructor|Value|Data)\b/.test(modifiers?.text ?? "");
    return entryOf(node, names.join(), runs || isArgument ? "ordered" : "free", { names });
  }
  const name = node.child("name")?.text;
  if (name === undefined) return entryOf(node, firstLine(node), "fixed", { names: [] });
  const parameters = /^(method|constructor)_/.test(node.type) ? node.child("parameters") : undefined;
  const key = parameters ? `${name}(${parameters.children.map(erasedType)})` : name;
  return entryOf(node, key, "free", { names: [key] });
}

/** Type arguments do not tell overloads apart. */
function erasedType(parameter: Syntax): string {
  return (parameter.child("type") ?? parameter).text.replace(/<.*>|(?<=\.\.\.).*|\s/gs, "");
}

function groupOf(node: Syntax): Group | undefined {
  const isBody = node.type === "class_body" || node.type === "interface_body";
  return isBody ? bracketed(node, "members", node.children.map(declaration)) : undefined;
}
