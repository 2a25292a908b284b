// The settings that an admin makes on the web page, or through the API.
import { isDeepStrictEqual } from "node:util";
import * as say from "../../messages/settings.js";
import { Rejection } from "../../model/rejection.js";
import { type Settings, targetsOf } from "../../model/settings.js";
import type { SettingsProblem } from "../../model/settings-file.js";
import {
  changesBetween,
  layered,
  type PageSettings,
  type Values,
  valuesAfter,
  valuesFromPage,
  valuesInFile,
} from "../../model/settings-layers.js";
import type { TargetChange } from "../../model/target-change.js";
import { liveCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { addEvent } from "../../store/events.js";
import { pageSettingsOf, savePageSettings } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { putInForce, settingsFileAt } from "../observe/settings.js";
import { knownTip } from "../observe/targets.js";
import type { Requester } from "./requester.js";

/** Each name costs a request, and this many are enough to stop and ask. */
const MOST_MISSING = 10;

export interface SettingsLayers extends PageSettings {
  /** Those of `values` that the file leaves in force. */
  fromPage: Values;
  fromFile: Values;
  fileProblems: SettingsProblem[];
}

export interface Edit extends PageSettings {
  reason: string;
  /** Why a field gave no value, by key. It is reported together with what is wrong with the others. */
  unreadable?: Record<string, string>;
  needsConfirming(change: TargetChange): boolean;
}

export type EditOutcome =
  | { kind: "saved" }
  /** Someone else saved first. */
  | { kind: "stale" }
  | { kind: "invalid"; problems: Record<string, string> }
  | { kind: "unconfirmed"; change: TargetChange };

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

/** Replaces the page's values, if `version` is still the last. Sending what is stored already succeeds at any version. */
export async function editSettings(context: RepositoryContext, requester: Requester, edit: Edit): Promise<EditOutcome> {
  const { store, repository } = context;
  const { id: repositoryId } = repository;
  const file = await settingsFileAt(context, await knownTip(context, repository.defaultBranch));
  if (file.problems.length > 0) throw new Rejection("conflict", say.FILE_IS_INVALID);
  const stored = await pageSettingsOf(store.db, repositoryId);
  const read = valuesAfter(stored.values, edit.values, file);
  const problems = { ...read.problems, ...edit.unreadable };
  if (Object.keys(problems).length > 0) return { kind: "invalid", problems };
  const { values } = read;
  if (isDeepStrictEqual(values, stored.values)) return { kind: "saved" };
  if (stored.version !== edit.version) return { kind: "stale" };

  const settings = layered(values, file);
  const change = await targetChange(context, requester, layered(stored.values, file), settings);
  if (change && edit.needsConfirming(change)) return { kind: "unconfirmed", change };

  return store.transaction(async (tx) => {
    const latest = await pageSettingsOf(tx, repositoryId);
    if (latest.version !== edit.version) return { kind: isDeepStrictEqual(values, latest.values) ? "saved" : "stale" };
    await savePageSettings(tx, repositoryId, { values, version: latest.version + 1 });
    const why = say.changedOnPage(changesBetween(latest.values, values), edit.reason);
    await addEvent(tx, { repositoryId, actor: requester.actor.login, kind: "settings", why });
    await putInForce(tx, repositoryId, settings);
    announce(tx, { kind: "page-settings", repositoryId });
    return { kind: "saved" };
  });
}

async function targetChange(
  { store, repository: { id, defaultBranch } }: RepositoryContext,
  requester: Requester,
  before: Settings,
  after: Settings,
): Promise<TargetChange | undefined> {
  const [guarded, targets] = [targetsOf(before, defaultBranch), targetsOf(after, defaultBranch)];
  if (isDeepStrictEqual(guarded, targets)) return undefined;
  const missing: string[] = [];
  for (const name of targets)
    if (missing.length < MOST_MISSING && !guarded.includes(name) && !(await requester.hasBranch(name)))
      missing.push(name);
  const live = await liveCards(store.db, id);
  const dropped = guarded
    .filter((target) => !targets.includes(target))
    .map((target) => ({ target, cards: live.filter((card) => card.target === target) }));
  return { targets, missing, dropped };
}
