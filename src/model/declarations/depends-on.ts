import type { MarkdownLine } from "../markdown-lines.js";
import type { TypedEntry } from "./values.js";

/** A bullet, a number or a heading's mark, and a task's box. */
const LEAD = /^\s*(?:(?:[-*+]|\d+[.)]|#+)\s+)?(?:\[[ x]\]\s+)?/i;
const DEPENDS_ON = /^[*_`]*depends([-_ ]?)on(?![a-z])[*_`]*\s*(:?)[*_`]*(.*)$/is;
const OWN_PULL = /(?<![\w/])#\d+\b/g;
const OTHER_PULL = /\w\/[\w.-]+#\d|\/pull\/\d/;
const ONLY_NUMBERS = /^(?:[#\d\s,;&]|and)+$/i;

/** An `after` for each `Depends-On:` line, or for each pull request that is listed under an empty one. */
export function dependsOnIn(lines: MarkdownLine[]): TypedEntry[] {
  const entries: TypedEntry[] = [];
  let heading: { mayBeProse: boolean } | undefined;
  for (const { number: line, text, fence } of lines) {
    const content = fence ? "" : text.replace(LEAD, "").trim().replace(/\.$/, "");
    if (content === "") continue;
    const [label, separator, colon, rest = ""] = DEPENDS_ON.exec(content) ?? [];
    const value = label === undefined ? content : rest.trim();
    const startsWithPull = /^#\d/.test(value);
    const mayBeProse = label === undefined ? (heading?.mayBeProse ?? true) : separator === " " || !colon;

    const isListed = label === undefined && heading !== undefined && (startsWithPull || OTHER_PULL.test(value));
    if (!isListed) heading = label !== undefined && value === "" ? { mayBeProse } : undefined;
    if (isListed || (label !== undefined && (colon || startsWithPull)))
      entries.push({ key: "after", value: pullsIn(value, mayBeProse), line });
  }
  return entries;
}

/** Ordinary prose counts only for the pull requests that it names. Anything else is passed on, to be refused. */
function pullsIn(value: string, mayBeProse: boolean): string[] | string {
  const named = value.match(OWN_PULL);
  if (mayBeProse && !named) return [];
  if (ONLY_NUMBERS.test(value)) return value.match(/\d+/g) ?? value;
  return named && (mayBeProse || !OTHER_PULL.test(value)) ? named : value;
}
