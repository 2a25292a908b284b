// Drizzle keeps a journal of its migrations, and for each a snapshot of the schema that names the one before it.
import { type Entry, listFiles } from "../../git/trees.js";
import type { Unchecked } from "../../model/verdict.js";
import { fieldsOf } from "../../packages/lock-files/fields.js";
import { itemsOf, jsonFields } from "../formats/values.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";

const JOURNAL = "meta/_journal.json";
/** Each holds the whole schema. */
const MOST_SNAPSHOTS = 30;

export interface DrizzleMigration {
  /** Of its SQL. */
  path: string;
  index: number;
  /** A database runs only the migrations that are stamped later than the last one it ran. */
  stamp: number;
  snapshot?: Entry;
}

export interface DrizzleCollision {
  kind: "place" | "stamp" | "snapshot" | "journal";
  own: DrizzleMigration;
  rival: DrizzleMigration;
}

interface History {
  migrations: DrizzleMigration[];
  paths: Set<string>;
}

/** The folder that Drizzle writes to, with its slash, if this may be one of its files. */
export function drizzleFolderOf(path: string): string | undefined {
  return /^(.*\/|)meta\/(_journal|\d+_snapshot)\.json$/.exec(path)?.[1] ?? /^(.*\/|)\d+_[^/]*\.sql$/.exec(path)?.[1];
}

/** Undefined where the folder is not Drizzle's, or its journal tells nothing of the branch. */
export async function checkDrizzle(
  merge: Merge,
  folder: string,
): Promise<{ collision?: DrizzleCollision; unchecked: Unchecked[] } | undefined> {
  const isConflicted = merge.conflicts.some(({ paths }) => paths.some((path) => path.startsWith(`${folder}meta/`)));
  const listing = (tree: string) => listFiles(merge.git, tree, folder ? [folder] : []);
  const mergedFiles = await listing(merge.tree);
  if (!mergedFiles.some(({ path }) => path === folder + JOURNAL)) return undefined;
  const trees = [await listing(merge.target), await listing(merge.head), mergedFiles];
  const journals = trees.map((files) => files.find(({ path }) => path === folder + JOURNAL));
  const present = journals.flatMap((file) => file ?? []);
  const { textOf, unchecked } = await readTexts(merge, present);
  const [target, head, merged] = trees.map((files, index) => {
    const journal = journals[index];
    return historyOf(folder, files, (journal && textOf(journal)) ?? "");
  }) as [History, History, History];

  const unseen = lacking(target, head).filter(({ path }) => merged.paths.has(path));
  const [[own], [rival]] = [lacking(head, target).filter(({ path }) => merged.paths.has(path)), unseen];
  if (isConflicted) return { collision: own && rival && { kind: "place", own, rival }, unchecked };
  const collision = droppedFromJournal(target, merged, own, rival) ?? (await outOfOrder(merge, target, head, merged));
  return collision || unchecked.length + lacking(merged, target).length > 0 ? { collision, unchecked } : undefined;
}

function historyOf(folder: string, files: Entry[], journal: string): History {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const migrations = itemsOf(jsonFields(journal)?.entries)
    .map(fieldsOf)
    .map(({ idx, when, tag }) => ({
      path: `${folder}${tag}.sql`,
      index: Number(idx),
      stamp: Number(when),
      snapshot: byPath.get(`${folder}meta/${String(tag).split("_")[0]}_snapshot.json`),
    }));
  return { migrations, paths: new Set(byPath.keys()) };
}

function lacking(history: History, other: History): DrizzleMigration[] {
  return history.migrations.filter(({ path }) => !lists(other, path));
}

function lists({ migrations }: History, path: string): boolean {
  return migrations.some((migration) => migration.path === path);
}

/** Keeping one side of the journal leaves the other's SQL behind, and nothing ever runs it. */
function droppedFromJournal(
  target: History,
  merged: History,
  own?: DrizzleMigration,
  rival?: DrizzleMigration,
): DrizzleCollision | undefined {
  // Where the branch has generated its migration again, the SQL that it left behind is only litter.
  const isDropped = own && rival && (!lists(merged, rival.path) || lacking(merged, target).length === 0);
  return isDropped ? { kind: "journal", own, rival } : undefined;
}

/** The merged files alone show that the branch does not follow the target, so no history is read. */
async function outOfOrder(
  merge: Merge,
  target: History,
  head: History,
  merged: History,
): Promise<DrizzleCollision | undefined> {
  const ours = lacking(merged, target);
  const kept = target.migrations.filter(({ path }) => lists(merged, path));
  const [[own], rival] = [ours, kept.at(-1)];
  if (!own || !rival) return undefined;

  for (const migration of ours) {
    const holder = kept.find(
      ({ index, snapshot }) =>
        index === migration.index || (snapshot !== undefined && snapshot.path === migration.snapshot?.path),
    );
    if (holder) return { kind: "place", own: migration, rival: holder };
  }
  const late = ours.find(({ stamp }) => stamp <= rival.stamp);
  if (late) return { kind: "stamp", own: late, rival };

  // A migration that was written by hand may have no snapshot, but one that was generated must not lose its own.
  const wasGenerated = lacking(head, target).some(({ snapshot }) => snapshot);
  const [first, last] = [ours.find(({ snapshot }) => snapshot), kept.findLast(({ snapshot }) => snapshot)];
  if (!last?.snapshot) return undefined;
  if (!first?.snapshot) return wasGenerated ? { kind: "snapshot", own, rival: last } : undefined;
  // As in Drizzle's own check, the fault is a shared parent. One that is gone only shows that migrations were combined.
  const snapshots = [first.snapshot, ...kept.flatMap(({ snapshot }) => snapshot ?? []).slice(-MOST_SNAPSHOTS)];
  const { textOf } = await readTexts(merge, snapshots);
  const [parent, ...taken] = snapshots.map((file) => jsonFields(textOf(file) ?? "")?.prevId);
  const isForked = parent !== undefined && taken.includes(parent);
  return isForked ? { kind: "snapshot", own: first, rival: last } : undefined;
}
