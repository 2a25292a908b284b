import { posix } from "node:path";
import { landingsOfText } from "../../git/pickaxe.js";
import * as say from "../../messages/findings/lock-files.js";
import type { Cause } from "../../model/verdict.js";
import { type BlendedFile, blendedFiles, traceLines } from "../blended-files.js";
import { causeOf, distinctCauses } from "../causes.js";
import { cargoLooseEnds, outlineCargoLock } from "../formats/cargo-lock.js";
import { outlineJson } from "../formats/json.js";
import type { LooseEnd } from "../formats/lock-file.js";
import { npmLooseEnds } from "../formats/npm-lock.js";
import type { Outline } from "../formats/outline.js";
import { pnpmLooseEnds } from "../formats/pnpm-lock.js";
import { outlineYaml } from "../formats/yaml.js";
import type { Merge } from "../merge.js";
import { unmetRanges } from "../requirements/unmet.js";
import type { Observation, Rule } from "../rule.js";

const MOST_TRACED = 5;

interface LockFormat {
  looseEnds(text: string): LooseEnd[] | undefined;
  outline(text: string): Outline;
}

const NPM: LockFormat = { looseEnds: npmLooseEnds, outline: outlineJson };
const FORMATS = new Map<string, LockFormat>([
  ["pnpm-lock.yaml", { looseEnds: pnpmLooseEnds, outline: outlineYaml }],
  ["Cargo.lock", { looseEnds: cargoLooseEnds, outline: outlineCargoLock }],
  ["package-lock.json", NPM],
  ["npm-shrinkwrap.json", NPM],
]);

export const brokenLockfile: Rule = {
  name: "broken-lockfile",
  async check(merge) {
    const { files, unchecked } = await blendedFiles(merge, (path) => FORMATS.has(posix.basename(path)));
    const observations: Observation[] = [];
    for (const file of files) {
      const format = FORMATS.get(posix.basename(file.path));
      const ends = format && freshLooseEnds(file, format);
      if (!ends) unchecked.push({ path: file.path, reason: say.unreadableLockFile() });
      else if (ends.length > 0) observations.push(await observed(merge, file, format, ends));
    }
    const others = merge.contentMerged.filter((path) => hasNoReader(path) && !merge.isIgnored(path));
    unchecked.push(...others.map((path) => ({ path, reason: say.unknownLockFile() })));
    const ranges = await unmetRanges(
      merge,
      observations.flatMap(({ path }) => path ?? []),
    );
    return { observations: [...observations, ...ranges.observations], unchecked: [...unchecked, ...ranges.unchecked] };
  },
};

function hasNoReader(path: string): boolean {
  return /\.lock$|\.lock\.json$/.test(path) && !FORMATS.has(posix.basename(path));
}

function freshLooseEnds({ merged, target, head }: BlendedFile, format: LockFormat): LooseEnd[] | undefined {
  const ends = format.looseEnds(merged.text);
  if (!ends?.length) return ends;
  const known = new Set([target, head].flatMap(({ text }) => format.looseEnds(text) ?? []).map(({ wanted }) => wanted));
  return ends.filter(({ wanted }) => !known.has(wanted));
}

async function observed(merge: Merge, file: BlendedFile, format: LockFormat, ends: LooseEnd[]): Promise<Observation> {
  const { path } = file;
  const traced = ends.slice(0, MOST_TRACED);
  const lineOf = new Map(format.outline(file.merged.text).keys.map((key) => [key.path.join("\0"), key.line]));
  const lines = traced.map(({ at }) => lineOf.get(at.join("\0")) ?? 1);
  const { ownLine, causes: writers } = await traceLines(merge, file, lines);
  // Where the branch wrote the mention, the cause is the landing that took the entry away.
  const removers = ownLine === undefined ? [] : await removersOf(merge, file, traced);
  const causes = removers.length > 0 ? removers : writers;
  const wanted = [...new Set(ends.map((end) => end.wanted))].sort();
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

async function removersOf({ git, head, target }: Merge, file: BlendedFile, ends: LooseEnd[]): Promise<Cause[]> {
  const { path } = file.target;
  const traces = [...new Set(ends.map(({ trace }) => trace))];
  const landings = await Promise.all(traces.map((text) => landingsOfText(git, { from: head, to: target }, path, text)));
  return distinctCauses(landings.flat().map((landing) => ({ ...causeOf(landing), path })));
}
