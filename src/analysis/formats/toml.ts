import { parse, TomlError } from "smol-toml";
import type { Key, Outline } from "./outline.js";

const HEADER = /^\s*\[\[?([^\]]+)\]/;
const ASSIGNMENT = /^\s*([^=#]+)=/;

/** The parser stops at the first fault, so the only key that this lists is the first repeated one. */
export function outlineToml(text: string): Outline {
  try {
    parse(text, { integersAsBigInt: "asNeeded" });
    return { keys: [] };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [reason = ""] = error.message.replace("Invalid TOML document: ", "").split("\n");
    const key = reason.includes("redefine") ? repeatedKey(text.split("\n").slice(0, error.line)) : undefined;
    return key ? { keys: [key] } : { keys: [], fault: { line: error.line, reason } };
  }
}

/** The key or table on the last of these lines, if an earlier line names it too. */
function repeatedKey(lines: string[]): Key | undefined {
  let table: string[] = [];
  const paths = lines.map((line) => {
    const [header, name] = [HEADER.exec(line)?.[1], ASSIGNMENT.exec(line)?.[1]];
    if (header === undefined) return name === undefined ? undefined : [...table, ...partsOf(name)];
    table = partsOf(header);
    return table;
  });
  const path = paths.pop();
  const repeats = paths.findLastIndex((earlier) => earlier?.join(".") === path?.join(".")) + 1;
  return path && repeats > 0 ? { path, line: lines.length, repeats } : undefined;
}

function partsOf(dottedKey: string): string[] {
  return dottedKey.split(".").map((part) => part.trim().replace(/^["']|["']$/g, ""));
}
