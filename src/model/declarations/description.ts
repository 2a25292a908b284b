// A declaration in a pull request's body: one `guard` block, and any `Depends-On:` lines.
import { type MarkdownLine, markdownLines } from "../markdown-lines.js";
import { DECLARATION_KEYS, MOST_PROBLEMS, NOTHING_DECLARED, type Reading } from "./declaration.js";
import { dependsOnIn } from "./depends-on.js";
import { declarationFrom } from "./values.js";
import { parseDeclaration } from "./yaml-text.js";

/** What a shell makes of a block whose line breaks were typed as `\n`. */
const ON_ONE_LINE = new RegExp(`\`\`\`guard(?:\\s|\\\\[rn])+(?:${DECLARATION_KEYS.join("|")})\\s*:`, "i");

export function declarationIn(description: string): Reading {
  const lines = markdownLines(description.replace(/^\ufeff/, ""));
  const block = readBlock(lines);
  const readings = [block, ...dependsOnIn(lines).map((entry) => declarationFrom([entry]))];
  const problems = readings.flatMap((reading) => ("problems" in reading ? reading.problems : []));
  if ("problems" in block || problems.length > 0) return { problems: problems.slice(0, MOST_PROBLEMS) };

  // The lines together may pass a limit that none passes alone.
  const after = [
    ...new Set(readings.flatMap((reading) => ("declaration" in reading ? reading.declaration.after : []))),
  ];
  const together = declarationFrom([{ key: "after", value: after }]);
  return "problems" in together ? together : { declaration: { ...block.declaration, after } };
}

/** For a file, which may hold bare YAML, YAML in a fence as models write it, or a whole description. */
export function declarationInFile(text: string): Reading {
  const lines = markdownLines(text);
  if (lines.some(({ fence }) => fence?.language === "guard")) return declarationIn(text);
  const isFenced = lines.every((line) => line.fence || line.text.trim() === "");
  return isFenced ? readFenced(lines.filter(({ fence }) => fence)) : parseDeclaration(text);
}

function readBlock(lines: MarkdownLine[]): Reading {
  const squeezed = lines.find(({ fence, text }) => !fence && ON_ONE_LINE.test(text));
  if (squeezed) {
    const message = "a guard block on one line; give each fence and each key a line of its own, with real line breaks";
    return { problems: [{ line: squeezed.number, message }] };
  }
  return readFenced(lines.filter(({ fence }) => fence?.language === "guard"));
}

function readFenced(inBlocks: MarkdownLine[]): Reading {
  const [, second] = new Set(inBlocks.map(({ fence }) => fence?.openedAt));
  if (second !== undefined) return { problems: [{ line: second, message: "a second guard block; join the two" }] };
  // The first key may stand on the fence's own line.
  const yaml = inBlocks.filter(({ number, text, fence }) => number !== fence?.openedAt || /^\w+\s*:/.test(text));
  const [first] = yaml;
  return first
    ? parseDeclaration(yaml.map(({ text }) => text).join("\n"), first.number)
    : { declaration: NOTHING_DECLARED };
}
