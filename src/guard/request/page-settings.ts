// The settings that an admin makes on the web page, or through the API.
import { isDeepStrictEqual } from "node:util";
import * as say from "../../messages/settings.js";
import { Rejection } from "../../model/rejection.js";
import type { SettingsProblem } from "../../model/settings-file.js";
import {
  changesBetween,
  layered,
  type PageSettings,
  readValues,
  type Values,
  valuesFromPage,
  valuesInFile,
} from "../../model/settings-layers.js";
import { announce } from "../../store/changes.js";
import { addEvent } from "../../store/events.js";
import { pageSettingsOf, savePageSettings } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { putInForce, settingsFileAt } from "../observe/settings.js";
import { knownTip } from "../observe/targets.js";

export interface SettingsLayers extends PageSettings {
  /** Those of `values` that the file leaves in force. */
  fromPage: Values;
  fromFile: Values;
  fileProblems: SettingsProblem[];
}

export interface Edit extends PageSettings {
  by: string;
  reason: string;
}

export async function settingsLayersOf(context: RepositoryContext): Promise<SettingsLayers> {
  const file = await settingsFileAt(context, await knownTip(context, context.repository.defaultBranch));
  const page = await pageSettingsOf(context.store.db, context.repository.id);
  return {
    ...page,
    fromPage: valuesFromPage(page.values, file),
    fromFile: valuesInFile(file),
    fileProblems: file.problems,
  };
}

/** Replaces the page's values, if `version` is still the last. Answers with what is wrong with them, by key. */
export async function editSettings(
  context: RepositoryContext,
  edit: Edit,
): Promise<Record<string, string> | undefined> {
  const { id: repositoryId, defaultBranch } = context.repository;
  const file = await settingsFileAt(context, await knownTip(context, defaultBranch));
  if (file.problems.length > 0) throw new Rejection("conflict", say.FILE_IS_INVALID);
  const fromFile = valuesInFile(file);
  // Sending back what was read changes nothing, even where the file hides it.
  const stored = (await pageSettingsOf(context.store.db, repositoryId)).values;
  const typed = Object.entries(edit.values).filter(
    ([key, value]) => !(key in fromFile && isDeepStrictEqual(value, stored[key])),
  );
  const read = readValues(Object.fromEntries(typed), file);
  if ("problems" in read) return read.problems;

  await context.store.transaction(async (tx) => {
    const earlier = await pageSettingsOf(tx, repositoryId);
    if (earlier.version !== edit.version) throw new Rejection("conflict", say.SAVED_MEANWHILE);
    // What the file hides today is kept for when it no longer does.
    const hidden = Object.entries(earlier.values).filter(([key]) => key in fromFile);
    const values = { ...Object.fromEntries(hidden), ...read.values };
    if (isDeepStrictEqual(values, earlier.values)) return;

    await savePageSettings(tx, repositoryId, { values, version: earlier.version + 1 });
    const why = say.changedOnPage(changesBetween(earlier.values, values), edit.reason);
    await addEvent(tx, { repositoryId, actor: edit.by, kind: "settings", why });
    await putInForce(tx, repositoryId, layered(values, file));
  });
  announce(context.store.db, { kind: "page-settings", repositoryId });
  return undefined;
}
