import { posix } from "node:path";
import * as say from "../../messages/findings/lock-files.js";
import { causesOfTexts } from "../causes.js";
import { type ContentMergedFile, contentMergedFiles, traceLines } from "../content-merged-files.js";
import { cargoDanglingEntries, outlineCargoLock } from "../formats/cargo-lock.js";
import { outlineJson } from "../formats/json.js";
import type { DanglingEntry } from "../formats/lock-file.js";
import { npmDanglingEntries } from "../formats/npm-lock.js";
import type { Outline } from "../formats/outline.js";
import { pnpmDanglingEntries } from "../formats/pnpm-lock.js";
import { outlineYaml } from "../formats/yaml.js";
import type { Merge } from "../merge.js";
import { unmetRanges } from "../requirements/unmet.js";
import type { Observation, Rule } from "../rule.js";

const MOST_TRACED = 5;

interface LockFormat {
  danglingEntries(text: string): DanglingEntry[] | undefined;
  outline(text: string): Outline;
}

const NPM: LockFormat = { danglingEntries: npmDanglingEntries, outline: outlineJson };
const FORMATS = new Map<string, LockFormat>([
  ["pnpm-lock.yaml", { danglingEntries: pnpmDanglingEntries, outline: outlineYaml }],
  ["Cargo.lock", { danglingEntries: cargoDanglingEntries, outline: outlineCargoLock }],
  ["package-lock.json", NPM],
  ["npm-shrinkwrap.json", NPM],
]);

export const brokenLockfile: Rule = {
  name: "broken-lockfile",
  async check(merge) {
    const { files, unchecked } = await contentMergedFiles(merge, (path) => FORMATS.has(posix.basename(path)));
    const observations: Observation[] = [];
    for (const file of files) {
      const format = FORMATS.get(posix.basename(file.path));
      const dangling = format && newDanglingEntries(file, format);
      if (!dangling) unchecked.push({ path: file.path, reason: say.UNREADABLE_LOCK_FILE });
      else if (dangling.length > 0) observations.push(await observed(merge, file, format, dangling));
    }
    const others = merge.contentMerged.filter((path) => hasNoReader(path) && !merge.isIgnored(path));
    unchecked.push(...others.map((path) => ({ path, reason: say.UNKNOWN_LOCK_FILE })));
    const reported = observations.flatMap(({ path }) => path ?? []);
    const ranges = await unmetRanges(merge, reported);
    return { observations: [...observations, ...ranges.observations], unchecked: [...unchecked, ...ranges.unchecked] };
  },
};

function hasNoReader(path: string): boolean {
  return /\.lock$|\.lock\.json$/.test(path) && !FORMATS.has(posix.basename(path));
}

function newDanglingEntries(file: ContentMergedFile, { danglingEntries }: LockFormat): DanglingEntry[] | undefined {
  const dangling = danglingEntries(file.merged.text);
  if (!dangling?.length) return dangling;
  const inSides = [file.target, file.head].flatMap(({ text }) => danglingEntries(text) ?? []);
  const known = new Set(inSides.map(({ wanted }) => wanted));
  return dangling.filter(({ wanted }) => !known.has(wanted));
}

async function observed(
  merge: Merge,
  file: ContentMergedFile,
  format: LockFormat,
  dangling: DanglingEntry[],
): Promise<Observation> {
  const { path } = file;
  const traced = dangling.slice(0, MOST_TRACED);
  const lineOf = new Map(format.outline(file.merged.text).keys.map((key) => [key.path.join("\0"), key.line]));
  const lines = traced.map(({ at }) => lineOf.get(at.join("\0")) ?? 1);
  const { ownLine, causes: writers } = await traceLines(merge, file, lines);
  // Where the branch wrote the mention, the cause is the landing that took the entry away.
  const traces = ownLine === undefined ? [] : [...new Set(traced.map(({ trace }) => trace))];
  const removers = await causesOfTexts(merge, file.target.path, traces);
  const causes = removers.length > 0 ? removers : writers;
  const wanted = [...new Set(dangling.map((entry) => entry.wanted))].sort();
  const line = ownLine ?? lines[0];
  return {
    ...say.brokenLockfile(path, wanted, causes, merge.targetName),
    path,
    line,
    alsoAt: lines.filter((other) => other !== line).map((other) => ({ path, line: other })),
    causes,
    identity: wanted.join("\n"),
  };
}
