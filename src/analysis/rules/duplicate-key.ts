import * as say from "../../messages/findings/data-files.js";
import { type ContentMergedFile, contentMergedFiles, traceLines } from "../content-merged-files.js";
import { type DataFormat, dataFormatOf } from "../formats/data-file.js";
import type { Key, Outline, SyntaxFault } from "../formats/outline.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule, RuleResult } from "../rule.js";

const MOST_KEYS_NAMED = 10;

export const duplicateKey: Rule = {
  name: "duplicate-key",
  async check(merge) {
    const { files, unchecked } = await contentMergedFiles(merge, (path) => dataFormatOf(path) !== undefined);
    const observations: Observation[] = [];
    for (const file of files) {
      const format = dataFormatOf(file.path);
      const result = format && (await checkFile(merge, file, format));
      observations.push(...(result?.observations ?? []));
      unchecked.push(...(result?.unchecked ?? []));
    }
    return { observations, unchecked };
  },
};

async function checkFile(merge: Merge, file: ContentMergedFile, format: DataFormat): Promise<RuleResult> {
  const merged = format.outline(file.merged.text);
  if (!merged.fault && repeatedKeys(merged).length === 0) return { observations: [] };

  const sides = [file.target, file.head].map(({ text }) => format.outline(text));
  if (sides.some(({ fault }) => fault && !fault.isTolerable)) {
    return { observations: [], unchecked: [{ path: file.path, reason: say.unreadableBeforeMerge(format.name) }] };
  }
  if (merged.fault && !(merged.fault.isTolerable && sides.some(({ fault }) => fault))) {
    return { observations: [await brokenSyntax(merge, file, format, merged.fault)] };
  }
  const known = new Set(sides.flatMap(repeatedKeys).map(nameOf));
  const fresh = repeatedKeys(merged).filter((key) => !known.has(nameOf(key)));
  return { observations: fresh.length > 0 ? [await repeated(merge, file, fresh)] : [] };
}

function repeatedKeys({ keys }: Outline): Key[] {
  // By custom, JSON files hold their comments under this key.
  return keys.filter(({ repeats, path }) => repeats !== undefined && path.at(-1) !== "//");
}

function nameOf({ path }: Key): string {
  return path.join(".").replaceAll(".[]", "[]");
}

/** One finding for the file, however many keys: one edit mends them all. */
async function repeated(merge: Merge, file: ContentMergedFile, keys: Key[]): Promise<Observation> {
  const { path } = file;
  const names = [...new Set(keys.map(nameOf))];
  const lines = keys.slice(0, MOST_KEYS_NAMED).flatMap(({ line, repeats = line }) => [repeats, line]);
  const { ownLine = lines[0], causes } = await traceLines(merge, file, lines);
  return {
    ...say.duplicateKeys(path, names, causes, merge.targetName),
    path,
    line: ownLine,
    alsoAt: lines.filter((line) => line !== ownLine).map((line) => ({ path, line })),
    causes,
    identity: names.toSorted().join("\n"),
  };
}

async function brokenSyntax(
  merge: Merge,
  file: ContentMergedFile,
  format: DataFormat,
  fault: SyntaxFault,
): Promise<Observation> {
  const lines = file.merged.text.trimEnd().split("\n");
  // A parser that runs out of text points past the last line.
  const line = Math.min(fault.line, lines.length);
  const { causes } = await traceLines(merge, file, [line]);
  const wording = say.brokenSyntax(file.path, format.name, fault.reason, causes, merge.targetName);
  return { ...wording, path: file.path, line, causes, identity: lines[line - 1]?.trim() };
}
