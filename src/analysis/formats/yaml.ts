import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { type Key, LIST_ITEM, type Outline, type SyntaxFault, startMapping } from "./outline.js";

// Every scalar stays text, and the library's own search for repeated keys, which is quadratic, stays off.
export const YAML_OPTIONS = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;

export function outlineYaml(text: string): Outline {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const keys: Key[] = [];
  const faults: SyntaxFault[] = [];

  function walk(node: unknown, path: string[], anchors: Set<string>): void {
    if (isNode(node) && node.anchor) anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source)) {
      faults.push({ line: lineAt(node.range?.[0]), reason: `the alias *${node.source} has no anchor` });
    }
    if (isSeq(node)) for (const item of node.items) walk(item, [...path, LIST_ITEM], anchors);
    if (!isMap(node)) return;
    const addKey = startMapping(keys, path);
    for (const { key, value } of node.items) {
      if (isScalar(key) && key.anchor) anchors.add(key.anchor);
      // A mapping may merge several others with `<<`, and a template's `{{ name }}` reads as a key that is a mapping.
      const isName = isScalar(key) && key.value !== "<<";
      walk(value, isName ? addKey(String(key.value), lineAt(key.range?.[0])) : path, anchors);
    }
  }

  for (const document of parseAllDocuments(text, { ...YAML_OPTIONS, lineCounter })) {
    faults.push(...document.errors.slice(0, 1).map(({ pos, message }) => ({ line: lineAt(pos[0]), reason: message })));
    walk(document.contents, [], new Set());
  }
  return { keys, fault: faults[0] };
}

/** Each document's value, or undefined if the text is not YAML. */
export function yamlValues(text: string): unknown[] | undefined {
  const documents = parseAllDocuments(text, YAML_OPTIONS);
  return documents.some(({ errors }) => errors.length > 0) ? undefined : documents.map((document) => document.toJS());
}
