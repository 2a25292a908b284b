import { posix } from "node:path";

/** The part of a changelog that belongs to one version, or to the work that has none yet. */
export interface Section {
  line: number;
  version?: string;
  /** Some projects write a version's heading ahead of time, and mark its release only by adding the date. */
  state: "unreleased" | "undated" | "dated";
}

const CHANGELOG = /^(change(s|[-_]?log)|history|news|releases|release[-_]?notes)(\.(mdx?|markdown|rst|txt|adoc))?$/i;
const UNDERLINE = /^([-=~^*+#])\1{2,}\s*$/;
const VERSION = /(?<![\d.])\d{1,9}(\.\d{1,9}){1,3}(-?(a|b|rc|alpha|beta|pre|next)\.?\d*\b)?/i;
const UNRELEASED =
  /\b(unreleased|upcoming|not (yet )?released|in (development|progress)|tb[ad]|snapshot|dev\d*|yyyy|xx)\b/i;
const NEXT = /^[\W_]*(v?next|main|master|head)( (release|version))?[\W_]*$/i;
const DATE = /\b(19|20)\d\d\b/;

export function isChangelog(path: string): boolean {
  return CHANGELOG.test(posix.basename(path));
}

/** From the top down. Headings such as "Added" lie within a section, and start none. */
export function sectionsOf(text: string): Section[] {
  const lines = text.split(/\r?\n/);
  let isCode = false;
  return lines.flatMap((typed, index): Section[] => {
    if (typed.startsWith("```")) isCode = !isCode;
    const isUnderlined = /^[\w[]/.test(typed) && UNDERLINE.test(lines[index + 1] ?? "");
    if (isCode || !(isUnderlined || /^(#{1,4}|={1,3}) /.test(typed))) return [];
    const heading = typed.replace(/\(https?:[^)]*\)?/g, "");
    const version = VERSION.exec(heading)?.[0];
    if (version === undefined && !UNRELEASED.test(heading) && !NEXT.test(heading)) return [];
    // The date, or a word in its place, may stand on a line of its own.
    const below = lines.slice(index + (isUnderlined ? 2 : 1), index + 4).find((line) => line.trim() !== "") ?? "";
    const label = below.length > 40 || /^\s*([-*+] |#)/.test(below) ? heading : `${heading} ${below}`;
    if (version === undefined || UNRELEASED.test(label)) return [{ line: index + 1, version, state: "unreleased" }];
    return [{ line: index + 1, version, state: DATE.test(label) ? "dated" : "undated" }];
  });
}

/** Whether a section stands for a release that an earlier state of the file does not know of. */
export function isReleasedSince({ version, state }: Section, earlier: Section[]): boolean {
  const isKnown = (other: Section) => other.version === version && (other.state === state || other.state === "dated");
  return state !== "unreleased" && !earlier.some(isKnown);
}
