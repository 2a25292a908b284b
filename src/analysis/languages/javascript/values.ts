import { remembered } from "../../symbols/maps.js";
import type { Item, Traits } from "../items.js";
import type { Reading } from "../reading.js";
import type { Syntax } from "../syntax.js";
import { FUNCTIONS } from "./bindings.js";
import { readFunction } from "./expressions.js";

/** Marks a definition that is exported, and bound to no name in its own file. */
export const UNBOUND = "unbound";

const GROWS = /\bObject\.(assign|defineProperties|defineProperty)\(\s*this\b|\bthis\[.*\]\s*=[^=]|\bnew Proxy\(/;

const EXTENDS =
  /\b(?:assign|extend|mixin|merge|definePropert\w+)\(\s*([\w$]+)|(?<![\w$.])([\w$]+)(?:\.prototype)?\[[^\n;=]{1,100}\]\s*=[^=]/g;

export type Naming = Omit<Traits, "form">;

const factsByFile = new WeakMap<Reading, { isModule: boolean; extended: Set<string | undefined> }>();

/** `extended` holds the names that the file gives members in ways that are not followed. */
export function factsOf(reading: Reading) {
  const { text } = reading.parsed;
  return remembered(factsByFile, reading, () => ({
    isModule: /^(import|export)\b/m.test(text),
    extended: new Set(Array.from(text.matchAll(EXTENDS), ([, passed, indexed]) => passed ?? indexed)),
  }));
}

export function readCode(node: Syntax, reading: Reading): void {
  reading.define({ node, body: node }, { form: "code", name: "" }, () => reading.visit(node));
}

export function textOf(name: Syntax | undefined): string {
  return name?.type === "string" ? name.text.slice(1, -1) : (name?.text ?? "default");
}

/** Defines a name by the kind of value that it is given. */
export function readValue(node: Syntax, value: Syntax | undefined, naming: Naming, reading: Reading): Item {
  if (value && FUNCTIONS.has(value.type)) {
    return reading.define({ node, body: value.child("body") }, { form: "function", ...naming }, (item) => {
      item.route = readFunction(value, reading);
    });
  }
  if (value?.type === "class" || value?.type === "class_declaration") return readClass(node, value, naming, reading);
  if (value?.type === "object" && !reading.container) {
    return reading.define({ node }, { form: "object", ...naming }, (item) => {
      item.isOpen =
        !readProperties(value, (name) => ({ name, slot: name, isReplaceable: true }), reading) ||
        factsOf(reading).extended.has(item.name);
    });
  }
  const isName = value?.type === "identifier" || value?.type === "shorthand_property_identifier";
  const isLoad = /^require\([^()]*\)[\w$.]*$/.test(value?.text ?? "");
  const form = naming.marks?.includes(UNBOUND) && (isName || isLoad) ? "export" : isLoad ? "import" : "value";
  return reading.define({ node, body: value }, { form, ...naming }, (item) => {
    item.route = value && isName ? reading.name(value) : reading.visit(value);
  });
}

/** False if it has properties whose names cannot be read. */
export function readProperties(object: Syntax, naming: (name: string) => Naming, reading: Reading): boolean {
  let isWhole = true;
  for (const node of object.children) {
    const key = node.child("key") ?? node.child("name") ?? node;
    if (node.type === "spread_element" || key.type === "computed_property_name") {
      isWhole = false;
      readCode(node, reading);
    } else {
      const isAccessor = node.has("get") || node.has("set");
      const traits = { ...naming(textOf(key)), ...(isAccessor && { slot: undefined }) };
      readValue(node, node.child("value") ?? node, traits, reading);
    }
  }
  return isWhole;
}

function readClass(node: Syntax, value: Syntax, naming: Naming, reading: Reading): Item {
  const body = value.child("body");
  return reading.define({ node, body }, { form: "class", ...naming }, (item) => {
    item.bases = value.ofType("class_heritage").map((heritage) => reading.visit(heritage.children[0]));
    item.isOpen = GROWS.test(body?.text ?? "") || factsOf(reading).extended.has(item.name);
    for (const member of body?.children ?? []) {
      const key = member.child("name") ?? member.child("property");
      const [name, isStatic] = [textOf(key), member.has("static")];
      const slot = [isStatic, member.has("get"), member.has("set"), member.type, name].join();
      const content = member.type === "field_definition" ? member.child("value") : member;
      if (!key || key.type === "computed_property_name") readCode(member, reading);
      else readValue(member, content, { name, isStatic, slot, isReplaceable: true }, reading);
    }
  });
}
