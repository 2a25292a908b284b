import { isDeepStrictEqual } from "node:util";
import { settingsAt } from "../../analysis/settings-at.js";
import { listFiles } from "../../git/trees.js";
import { changedByFile } from "../../messages/settings.js";
import { DEFAULT_SETTINGS, readinessPartOf, type Settings } from "../../model/settings.js";
import { SETTINGS_PATHS, type SettingsFile } from "../../model/settings-file.js";
import { changesBetween, layered, valuesOf } from "../../model/settings-layers.js";
import { addEvent } from "../../store/events.js";
import { lastValidSettings, pageSettingsOf, saveValidSettings } from "../../store/repositories.js";
import type { Tx } from "../../store/store.js";
import { recordedTip } from "../../store/targets.js";
import type { RepositoryContext } from "../context.js";
import { hintCards } from "./hints.js";
import { whoChanged } from "./pushers.js";
import { knownTip, type TipSource } from "./targets.js";

export async function readSettings(context: RepositoryContext, tipOf: TipSource = knownTip): Promise<Settings> {
  return (await settingsInForce(context, await tipOf(context, context.repository.defaultBranch))).settings;
}

/**
 * The page's settings under the file at the default branch's tip. While the file is invalid the last valid ones stay
 * in force beside its problems, so that a typing error closes no card and withdraws no request.
 */
export async function settingsInForce(context: RepositoryContext, tip: string | null): Promise<SettingsFile> {
  const { store, repository, settings: remembered } = context;
  const file = await settingsFileAt(context, tip);
  if (file.problems.length > 0) return { ...file, settings: await lastValidSettings(store.db, repository.id) };

  const { values, version } = await pageSettingsOf(store.db, repository.id);
  if (remembered.layers?.file === file && remembered.layers.version === version) return remembered.layers.inForce;
  const inForce = { ...file, settings: layered(values, file) };
  const isStored = isDeepStrictEqual(await lastValidSettings(store.db, repository.id), inForce.settings);
  if (isStored || (await adopt(context, file, tip))) remembered.layers = { file, version, inForce };
  return inForce;
}

export async function settingsFileAt(
  { clone, settings: remembered }: RepositoryContext,
  tip: string | null,
): Promise<SettingsFile> {
  if (remembered.file && remembered.tip === tip) return remembered.file;
  // Most landings leave the file as it was.
  const entries = tip === null ? [] : await listFiles(clone.dir, tip, SETTINGS_PATHS);
  const known = isDeepStrictEqual(remembered.entries, entries) ? remembered.file : undefined;
  const isAbsent = tip === null || entries.length === 0;
  const file = known ?? (isAbsent ? { settings: DEFAULT_SETTINGS, problems: [] } : await settingsAt(clone.dir, tip));
  Object.assign(remembered, { tip, entries, file });
  return file;
}

/** Each card was found ready, or not, under the earlier settings, so it is refreshed if they differ in that. */
export async function putInForce(tx: Tx, repositoryId: string, settings: Settings): Promise<void> {
  const earlier = await lastValidSettings(tx, repositoryId);
  await saveValidSettings(tx, repositoryId, settings);
  if (!isDeepStrictEqual(readinessPartOf(earlier), readinessPartOf(settings)))
    await hintCards(tx, repositoryId, "offered");
}

/** False where `tip` is no longer the last one recorded: a slow job must not bring an earlier file back. */
async function adopt(context: RepositoryContext, file: SettingsFile, tip: string | null): Promise<boolean> {
  const { id: repositoryId, defaultBranch: name } = context.repository;
  const actor = await whoChanged(context, name, tip, SETTINGS_PATHS);
  return context.store.transaction(async (tx) => {
    if ((await recordedTip(tx, { repositoryId, name })) !== tip) return false;
    const settings = layered((await pageSettingsOf(tx, repositoryId)).values, file);
    const changes = changesBetween(valuesOf(await lastValidSettings(tx, repositoryId)), valuesOf(settings));
    if (changes.length > 0)
      await addEvent(tx, { repositoryId, actor, kind: "settings", why: changedByFile(changes, file.path) });
    await putInForce(tx, repositoryId, settings);
    return true;
  });
}
