// A declaration in a pull request's body: one `guard` block, and any `Depends-On:` lines.
import { type MarkdownLine, markdownLines } from "../markdown-lines.js";
import { joined, NOTHING_DECLARED, type Reading } from "./declaration.js";
import { declarationFrom, isNothing } from "./values.js";
import { parseDeclaration } from "./yaml-text.js";

const DEPENDS_ON = /^\s*(?:[-*+]\s+)?[*_]*depends([-_ ])on[*_]*\s*(:?)[*_]*(.*)$/i;
const OWN_PULL = /(?<![\w/])#\d+\b/g;
const OTHER_PULL = /\w\/[\w.-]+#\d|\/pull\/\d/;

export function declarationIn(description: string): Reading {
  const lines = markdownLines(description.replace(/^\ufeff/, ""));
  const readings = [readBlock(lines), ...lines.filter(({ fence }) => !fence).flatMap(readDependsOn)];
  const problems = readings.flatMap((reading) => ("problems" in reading ? reading.problems : []));
  if (problems.length > 0) return { problems };
  const declaration = readings
    .flatMap((reading) => ("declaration" in reading ? reading.declaration : []))
    .reduce(joined);
  // The lines together may pass a limit that none passes alone.
  const together = declarationFrom([{ key: "after", value: declaration.after }]);
  return "problems" in together ? together : { declaration };
}

/** For a file, which may hold bare YAML or a whole description. */
export function declarationInFile(text: string): Reading {
  return /^\s*(```|~~~)\s*guard\s*$/im.test(text) ? declarationIn(text) : parseDeclaration(text);
}

function readBlock(lines: MarkdownLine[]): Reading {
  const inBlocks = lines.filter(({ fence }) => fence?.language === "guard");
  const [first, second] = new Set(inBlocks.map(({ fence }) => fence?.openedAt ?? 0));
  if (first === undefined) return { declaration: NOTHING_DECLARED };
  if (second !== undefined) return { problems: [{ line: second, message: "a second guard block; join the two" }] };
  return parseDeclaration(inBlocks.map(({ text }) => text).join("\n"), first + 1);
}

function readDependsOn({ number: line, text }: MarkdownLine): Reading[] {
  const [, separator, colon, rest = ""] = DEPENDS_ON.exec(text) ?? [];
  const value = rest.trim().replace(/\.$/, "");
  if (!colon || isNothing(value)) return [];
  const pulls = OTHER_PULL.test(value) ? null : value.match(OWN_PULL);
  // With a space it may be ordinary prose, which counts only where it names a pull request.
  if (separator === " " && !pulls) return [];
  return [declarationFrom([{ key: "after", value: pulls ?? value, line }])];
}
