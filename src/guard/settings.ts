import { isDeepStrictEqual } from "node:util";
import { settingsAt } from "../analysis/settings-at.js";
import { listFiles } from "../git/trees.js";
import { DEFAULT_SETTINGS, readinessPartOf, SETTINGS_PATH, type Settings } from "../model/settings.js";
import type { SettingsFile } from "../model/settings-file.js";
import { lastValidSettings, saveValidSettings } from "../store/repositories.js";
import type { Site } from "./guard.js";
import { rehint } from "./hints.js";
import type { TipSource } from "./targets.js";

export async function settingsBy(site: Site, tipOf: TipSource): Promise<Settings> {
  return (await settingsInForce(site, await tipOf(site, site.repository.defaultBranch))).settings;
}

/**
 * The settings at the default branch's tip. While the file is invalid the last valid ones stay in force beside its
 * problems, so that a typing error closes no card and withdraws no request.
 */
export async function settingsInForce(site: Site, tip: string | null): Promise<SettingsFile> {
  const { store, clone, repository, settings: remembered } = site;
  if (remembered.file && remembered.tip === tip) return remembered.file;

  // Most landings leave the file as it was.
  const entries = tip === null ? [] : await listFiles(clone.dir, tip, [SETTINGS_PATH]);
  if (remembered.file && isDeepStrictEqual(remembered.entries, entries)) {
    remembered.tip = tip;
    return remembered.file;
  }

  const isAbsent = tip === null || entries.length === 0;
  const file = isAbsent ? { settings: DEFAULT_SETTINGS, problems: [] } : await settingsAt(clone.dir, tip);
  if (file.problems.length > 0) file.settings = await lastValidSettings(store.db, repository.id);
  else await adopt(site, file.settings);
  Object.assign(remembered, { tip, entries, file });
  return file;
}

/** Each card was found ready, or not, under the earlier ones. */
async function adopt(site: Site, settings: Settings): Promise<void> {
  const { id } = site.repository;
  if (isDeepStrictEqual(await lastValidSettings(site.store.db, id), settings)) return;
  await rehint(site, id, async (tx) => {
    const earlier = await lastValidSettings(tx, id);
    await saveValidSettings(tx, id, settings);
    return isDeepStrictEqual(readinessPartOf(earlier), readinessPartOf(settings)) ? "none" : "live";
  });
}
