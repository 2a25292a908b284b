// What events leave behind for the next refresh of a card: hints, commands and pushes.

import { randomUUID } from "node:crypto";
import { actorSchema } from "../model/actor.js";
import { type Command, commandSchema } from "../model/command.js";
import type { Push } from "../model/facts.js";
import type { SubjectKey } from "./cards.js";
import { announce } from "./changes.js";
import { type Db, toJson, toNullableJson } from "./store.js";

const MOST_PUSHES = 200;

/** Notes that the subject needs a refresh. */
export async function addHint(db: Db, key: SubjectKey): Promise<void> {
  await addQuietHint(db, key);
  announce(db, { kind: "hint", ...key });
}

/** It wakes nothing, and waits for the next refresh or sweep. */
export async function addQuietHint(db: Db, key: SubjectKey): Promise<void> {
  const token = randomUUID();
  const where = { repositoryId_subject: key };
  await db.hint.upsert({ where, create: { ...key, token }, update: { token }, select: { token: true } });
}

export async function hintToken(db: Db, key: SubjectKey): Promise<string | undefined> {
  return (await db.hint.findUnique({ where: { repositoryId_subject: key } }))?.token;
}

/** A hint that arrived after `token` was read stays. */
export async function clearHint(db: Db, key: SubjectKey, token: string | undefined): Promise<void> {
  if (token !== undefined) await db.hint.deleteMany({ where: { ...key, token } });
}

export async function hintedSubjects(db: Db, repositoryId: string): Promise<string[]> {
  return (await db.hint.findMany({ where: { repositoryId } })).map((hint) => hint.subject);
}

export function addCommand(db: Db, subject: SubjectKey, command: Command): Promise<void> {
  return saveCommand(db, subject, command, {});
}

/** In order of arrival. */
export async function storedCommands(db: Db, key: SubjectKey): Promise<{ command: Command; handled: boolean }[]> {
  const rows = await db.command.findMany({ where: key, orderBy: { id: "asc" } });
  return rows.map((row) => ({ command: commandSchema.parse(row.command), handled: row.handled }));
}

export async function markHandled(db: Db, subject: SubjectKey, commands: Command[]): Promise<void> {
  for (const command of commands) await saveCommand(db, subject, command, { handled: true });
}

/** A command that is stored already keeps its place and its content. */
async function saveCommand(db: Db, subject: SubjectKey, command: Command, update: { handled?: true }): Promise<void> {
  const key = { ...subject, key: command.key };
  const create = { ...key, command: toJson(command), ...update };
  await db.command.upsert({ where: { repositoryId_subject_key: key }, create, update });
}

export async function addPush(db: Db, key: SubjectKey, { before, after, actor }: Push): Promise<void> {
  await db.push.createMany({ data: { ...key, before, after, actor: toNullableJson(actor) } });
}

/** Newest first. */
export async function storedPushes(db: Db, key: SubjectKey): Promise<Push[]> {
  const rows = await db.push.findMany({ where: key, orderBy: { id: "desc" }, take: MOST_PUSHES });
  return rows.map(({ before, after, actor }) => ({
    before,
    after,
    actor: actor === null ? null : actorSchema.parse(actor),
  }));
}
