import type { Syntax } from "../syntax.js";

export const COMPREHENSIONS = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];

const ASSIGNING = new Set(["assignment", "augmented_assignment", "for_statement"]);

/** The names that the left of an assignment binds. */
export function targetsIn(node: Syntax | undefined): Syntax[] {
  if (!node || node.type === "attribute" || node.type === "subscript") return [];
  return node.type === "identifier" ? [node] : node.children.flatMap(targetsIn);
}

export function importedName(node: Syntax): Syntax | undefined {
  return node.child("alias") ?? node.children[0];
}

/** Every binding in a function's body, once for each place. A name that is bound anywhere is local everywhere. */
export function bindingsIn(body: Syntax): Record<"bound" | "global" | "narrowed", Syntax[]> {
  // A name whose type is tested may hold any subclass of the type that it seems to have.
  const narrowed: Syntax[] = [];
  const [bound, global]: [Syntax[], Syntax[]] = [[], []];
  function search(node: Syntax): void {
    const { type } = node;
    if (type === "match_statement") narrowed.push(...node.all("subject"));
    else if (type === "call" && node.children[0]?.text === "isinstance")
      narrowed.push(...(node.children[1]?.children.slice(0, 1) ?? []));
    else if (ASSIGNING.has(type)) bound.push(...targetsIn(node.child("left")));
    else if (type === "as_pattern_target") bound.push(...targetsIn(node));
    else if (type === "global_statement") global.push(...node.children);
    else if (type === "case_pattern") bound.push(...capturesIn(node));
    else if (/^import(_from)?_statement$/.test(type))
      bound.push(...node.all("name").flatMap((n) => importedName(n) ?? []));
    else if (/^(named_expression|(function|class)_definition)$/.test(type)) bound.push(...node.all("name"));
    if (/^(function|class)_definition$/.test(type) || type === "lambda" || type === "case_pattern") return;
    for (const child of node.children) search(child);
  }
  search(body);
  return { bound: bound.filter(({ text }) => !global.some((name) => name.text === text)), global, narrowed };
}

function capturesIn(pattern: Syntax): Syntax[] {
  if (pattern.type === "identifier") return [pattern];
  if (pattern.type === "dotted_name") return pattern.children.length === 1 ? pattern.children : [];
  const isNamed = pattern.type === "class_pattern" || pattern.type === "keyword_pattern";
  return pattern.children.slice(isNamed ? 1 : 0).flatMap(capturesIn);
}
