import { logCommits } from "../../git/history.js";
import { addedPath, type Change, listFiles, pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/migrations.js";
import { causeOf, causesOfPaths } from "../causes.js";
import type { Merge } from "../merge.js";
import { checkDrizzle, drizzleFolderOf } from "../migrations/drizzle.js";
import { historyFolderOf, type LinkedMigration, lastMigrations, linkedMigration } from "../migrations/linked.js";
import { type NumberedMigration, numberAfter, numberedMigration } from "../migrations/numbered.js";
import { readTexts } from "../read-texts.js";
import type { Observation, Rule, RuleResult } from "../rule.js";

/** One folder's linked migrations in each of the four trees. */
type Histories = Record<"base" | "target" | "head" | "merged", LinkedMigration[]>;

export const migrationCollision: Rule = {
  name: "migration-collision",
  // Two generated migrations conflict in their journal, and resolving that by hand is the wrong cure.
  runsOnConflicts: true,
  async check(merge) {
    const ours = await merge.landingChanges();
    const paths = ours.flatMap(pathsOf).filter((path) => !merge.isIgnored(path));
    const generated = await checkGenerated(merge, paths);
    if (!paths.some((path) => numberedMigration(path) ?? historyFolderOf(path))) return generated;

    // Seen from an earlier head, the merged tree also differs by the branch's own later work.
    const ownPaths = new Set([...ours, ...(await merge.headChanges())].flatMap(addedPath));
    const isOwn = (change: Change) => pathsOf(change).some((path) => ownPaths.has(path));
    const theirs = (await merge.unseenChanges()).filter((change) => !isOwn(change));
    const theirFolders = new Set(theirs.flatMap(pathsOf).map(historyFolderOf));
    const folders = [...new Set(paths.flatMap((path) => historyFolderOf(path) ?? []))];
    const shared = folders.filter((folder) => theirFolders.has(folder));
    const { observations, unchecked = [], linkedPaths } = await checkLinked(merge, shared);
    // Where migrations name their parents or a journal lists them, the numbers in their names decide nothing.
    const isCounted = ({ path, folder }: NumberedMigration) =>
      !linkedPaths.has(path) && !merge.isIgnored(path) && !generated.folders.includes(folder);
    const numbersIn = (changes: Change[]) => newNumbers(changes).filter(isCounted);
    const clashes = await sharedNumbers(merge, numbersIn(ours), numbersIn(theirs));
    return {
      observations: [...clashes, ...observations, ...generated.observations],
      unchecked: [...unchecked, ...generated.unchecked],
    };
  },
};

async function checkGenerated(merge: Merge, paths: string[]): Promise<Required<RuleResult> & { folders: string[] }> {
  const result: Awaited<ReturnType<typeof checkGenerated>> = { observations: [], unchecked: [], folders: [] };
  for (const folder of new Set(paths.flatMap((path) => drizzleFolderOf(path) ?? []))) {
    const checked = await checkDrizzle(merge, folder);
    if (!checked) continue;
    const { collision, unchecked } = checked;
    result.folders.push(folder);
    result.unchecked.push(...unchecked);
    if (!collision) continue;
    const { own, rival } = collision;
    // The head may hold that landing already, so the search does not stop at the merge-base.
    const landings = await logCommits(merge.git, ["--first-parent", "--max-count=1", merge.target, "--", rival.path]);
    const causes = landings.map((landing) => ({ ...causeOf(landing), path: rival.path }));
    const wording = say.generatedApart(folder, collision, causes, merge.targetName);
    result.observations.push({ ...wording, path: own.path, line: 1, causes, identity: rival.path });
  }
  return result;
}

/** An edit, or a new title under the same number, takes no number. */
function newNumbers(changes: Change[]): NumberedMigration[] {
  const held = new Set(changes.flatMap(({ before }) => (before && numberedMigration(before.path)) ?? []).map(slotOf));
  const migrations = changes.flatMap(({ after }) => (after && numberedMigration(after.path)) ?? []);
  return migrations.filter((migration) => !held.has(slotOf(migration)));
}

function slotOf({ folder, version }: NumberedMigration): string {
  return `${folder}${version}`;
}

async function sharedNumbers(
  merge: Merge,
  ours: NumberedMigration[],
  theirs: NumberedMigration[],
): Promise<Observation[]> {
  const bySlot = new Map<string, Observation>();
  for (const own of ours) {
    const neighbours = theirs.filter(({ folder }) => folder === own.folder);
    const rival = neighbours.find(({ version, title }) => version === own.version && title !== own.title);
    if (!rival || bySlot.has(slotOf(own))) continue;
    const causes = await causesOfPaths(merge, [rival.path]);
    const clash = { path: own.path, rival: rival.path, number: own.number, free: numberAfter(neighbours) };
    const wording = say.numberTaken(clash, causes, merge.targetName);
    bySlot.set(slotOf(own), { ...wording, path: own.path, line: 1, causes, identity: rival.path });
  }
  return [...bySlot.values()];
}

async function checkLinked(merge: Merge, folders: string[]): Promise<RuleResult & { linkedPaths: Set<string> }> {
  if (folders.length === 0) return { observations: [], linkedPaths: new Set() };
  const trees = [merge.base, merge.target, merge.head, merge.tree];
  const listings = await Promise.all(trees.map((tree) => listFiles(merge.git, tree, folders)));
  const scripts = listings.map((files) => files.filter(({ path }) => historyFolderOf(path) !== undefined));
  const { textOf, unchecked } = await readTexts(merge, scripts.flat());
  const versions = scripts.map((files) =>
    files.flatMap((file) => linkedMigration(file.path, textOf(file) ?? "") ?? []),
  );

  const observations: Observation[] = [];
  for (const folder of folders) {
    const [base = [], target = [], head = [], merged = []] = versions.map((migrations) =>
      migrations.filter(({ path }) => historyFolderOf(path) === folder),
    );
    const fork = forkIn({ base, target, head, merged });
    if (!fork || merge.isIgnored(fork.own.path)) continue;
    const causes = await causesOfPaths(merge, [fork.rival.path]);
    const { path, line, parents } = fork.own;
    const wording = say.historyForked(fork, causes, merge.targetName);
    observations.push({ ...wording, path, line, causes, identity: parents.join() });
  }
  return { observations, unchecked, linkedPaths: new Set(versions.flat().map(({ path }) => path)) };
}

interface Fork {
  /** Each side's first migration since they parted. */
  own: LinkedMigration;
  rival: LinkedMigration;
  /** The target's last, which the branch must follow. */
  last: LinkedMigration;
}

function forkIn({ base, target, head, merged }: Histories): Fork | undefined {
  const ours = lacking(merged, target);
  const theirs = lacking(merged, [...head, ...ours]);
  const ends = lastMigrations(merged);
  const [ownEnd, last] = [ours, theirs].map((side) => ends.findLast((end) => side.includes(end)));
  for (const own of ours) {
    const rival = theirs.find(({ id }) => id === own.id);
    if (rival) return { own, rival, last: last ?? rival };
  }
  // A history may have several ends on purpose. Count only those that neither side opened by itself.
  const endsOf = (migrations: LinkedMigration[]) => Math.max(1, lastMigrations(migrations).length);
  if (!ownEnd || !last || ends.length <= endsOf(target) + endsOf(head) - endsOf(base)) return undefined;
  return { own: firstOfChain(ownEnd, ours), rival: firstOfChain(last, theirs), last };
}

function lacking(migrations: LinkedMigration[], side: LinkedMigration[]): LinkedMigration[] {
  const paths = new Set(side.map(({ path }) => path));
  return migrations.filter(({ path }) => !paths.has(path));
}

function firstOfChain(end: LinkedMigration, added: LinkedMigration[]): LinkedMigration {
  const others = added.filter((migration) => migration !== end);
  const parent = others.find(({ id }) => end.parents.includes(id));
  return parent ? firstOfChain(parent, others) : end;
}
