import { ts } from "ts-morph";
import { dataFormatOf } from "../formats/data-file.js";
import { jsonFields } from "../formats/values.js";
import type { Entry, Group, Resolver } from "./entries.js";
import { asItem, keyTraits } from "./keys.js";

export const resolver: Resolver = {
  distrustsGit: true,
  read(text, path) {
    if (jsonFields(text.replace(/^\uFEFF/, "")) === undefined && dataFormatOf(path)?.outline(text).fault)
      return undefined;
    const file = ts.parseJsonText(path, text);

    function groupsIn(node: ts.Node, keys: string[]): Group[] {
      if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap((item) => groupsIn(item, keys)).map(asItem);
      if (!ts.isObjectLiteralExpression(node)) return [];
      const entries = node.properties.filter(ts.isPropertyAssignment).map((property): Entry => {
        const key = (property.name as ts.StringLiteral).text;
        const groups = () => groupsIn(property.initializer, [...keys, key]);
        return { start: property.getStart(file), end: property.end, key, groups, ...keyTraits(path, [...keys, key]) };
      });
      return [{ start: node.properties.pos, end: node.end - 1, noun: "keys", entries, separator: "," }];
    }

    const value = file.statements[0]?.expression;
    if (!value) return undefined;
    const groups = () => groupsIn(value, []);
    const whole: Entry = { start: value.getStart(file), end: value.end, key: "", order: "fixed", groups };
    return { start: 0, end: text.length, noun: "keys", entries: [whole] };
  },
};
