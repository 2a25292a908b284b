import { z } from "zod";
import { type Pause, pauseSchema } from "../model/pause.js";
import type { Repository, RepositorySnapshot } from "../model/repository.js";
import { DEFAULT_SETTINGS, type Settings } from "../model/settings.js";
import { type PageSettings, storedSettings } from "../model/settings-layers.js";
import { type Db, toJson } from "./store.js";

/** The settings schema checks each value when the layers are put together. */
const pageValuesSchema = z.record(z.string(), z.unknown());
const omit = { settings: true, pageSettings: true, pageVersion: true, pause: true, createdAt: true } as const;

export function findRepository(db: Db, id: string): Promise<Repository | null> {
  return db.repository.findUnique({ where: { id }, omit });
}

export function repositoryAt(db: Db, host: string, hostId: string): Promise<Repository | null> {
  return db.repository.findUnique({ where: { host_hostId: { host, hostId } }, omit });
}

export function activeRepositories(db: Db, host: string): Promise<Repository[]> {
  return db.repository.findMany({ where: { host, active: true }, omit });
}

export async function repositoryIds(db: Db): Promise<string[]> {
  return (await db.repository.findMany({ select: { id: true } })).map(({ id }) => id);
}

/** An event may be stale, so it can introduce a repository but never changes one that we know. */
export async function introduceRepository(db: Db, listed: RepositorySnapshot): Promise<Repository> {
  const { host, hostId } = listed;
  const known = await repositoryAt(db, host, hostId);
  // With an empty `update` Prisma would read and then insert, which fails when two processes do it at once.
  return known ?? db.repository.upsert({ where: keyOf(listed), create: listed, update: { host }, omit });
}

export function saveRepository(db: Db, listed: RepositorySnapshot): Promise<Repository> {
  return db.repository.upsert({ where: keyOf(listed), create: listed, update: { ...listed, active: true }, omit });
}

/** Its cards and their history stay, for when it comes back. */
export async function deactivateRepository(db: Db, id: string): Promise<void> {
  await db.repository.update({ where: { id }, data: { active: false } });
}

export async function markPrepared(db: Db, id: string): Promise<void> {
  await db.repository.update({ where: { id }, data: { prepared: true } });
}

export async function markAccessChanged(db: Db, id: string): Promise<void> {
  await db.repository.update({ where: { id }, data: { accessVersion: { increment: 1 } } });
}

export async function saveValidSettings(db: Db, id: string, settings: Settings): Promise<void> {
  await db.repository.update({ where: { id }, data: { settings: toJson(settings) } });
}

export async function lastValidSettings(db: Db, id: string): Promise<Settings> {
  const { settings } = await db.repository.findUniqueOrThrow({ where: { id }, select: { settings: true } });
  return settings === null ? DEFAULT_SETTINGS : storedSettings(settings);
}

export async function pageSettingsOf(db: Db, id: string): Promise<PageSettings> {
  const select = { pageSettings: true, pageVersion: true };
  const { pageSettings, pageVersion } = await db.repository.findUniqueOrThrow({ where: { id }, select });
  return { values: pageValuesSchema.parse(pageSettings ?? {}), version: pageVersion };
}

export async function savePageSettings(db: Db, id: string, { values, version }: PageSettings): Promise<void> {
  await db.repository.update({ where: { id }, data: { pageSettings: toJson(values), pageVersion: version } });
}

export async function pauseOf(db: Db, id: string): Promise<Pause | null> {
  const { pause } = await db.repository.findUniqueOrThrow({ where: { id }, select: { pause: true } });
  return pause === null ? null : pauseSchema.parse(pause);
}

export async function savePause(db: Db, id: string, pause: Pause): Promise<void> {
  await db.repository.update({ where: { id }, data: { pause: toJson(pause) } });
}

function keyOf({ host, hostId }: RepositorySnapshot): { host_hostId: { host: string; hostId: string } } {
  return { host_hostId: { host, hostId } };
}
