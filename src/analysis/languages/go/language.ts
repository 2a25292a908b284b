import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import { DEFINITIONS } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { goScopes } from "./scopes.js";

export const language: Language = {
  read(text, parse) {
    const reading = new Reading(parse(text), { ...EXPRESSIONS, ...DEFINITIONS });
    const { root } = reading.parsed;
    const [clause] = root.ofType("package_clause");
    reading.visit(root);
    const condition = /^\/\/(?:go:build| ?\+build)\s+(.*\S)/m.exec(text.slice(0, clause?.start))?.[1];
    return { ...reading.source, package: clause?.children[0]?.text, condition };
  },
  boundary: /^[})]\r?\n\r?\n(?=\S)/gm,
  scopes: goScopes,
  commonMembers: words("Lock RLock RLocker RUnlock TryLock TryRLock Unlock"),
  isStructural: true,
  forbidsUnusedImports: true,
  builtIns: words(`
    any append cap clear close comparable complex copy delete error imag len make max min new panic print println real
    recover bool byte float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr`),
};
