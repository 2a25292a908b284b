import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { dirname } from "node:path";
import { pino } from "pino";
import { requireGit } from "../../git/run.js";
import * as say from "../../messages/doctor.js";
import { code } from "../../messages/text.js";
import { requireSafeDeployment } from "../../model/deployment.js";
import { type Diagnosis, diagnosisOf, type Remark } from "../../model/diagnosis.js";
import { apiUrlOf, type Environment, isPostgresql } from "../../model/environment.js";
import { errorText } from "../../model/redact.js";
import { databasePathOf, databaseUrlOf } from "../../store/location.js";
import { pageSettingsOf, pauseOf, repositoryAt } from "../../store/repositories.js";
import { requireIntact } from "../../store/sqlite-dialect.js";
import { type Db, openStore, pendingMigrations } from "../../store/store.js";
import { App } from "../app.js";
import { credentialsIn } from "../credentials.js";
import { gitHubFailureIn } from "../failures.js";
import { statusOf } from "../http.js";
import { lackingEvents, lackingPermissions } from "../manifest-flow.js";
import { HOST_NAME } from "../shapes.js";
import { diagnoseRepository } from "./repository.js";

/** Examines this machine and the App, and then one repository if one is named. It changes nothing. */
export async function diagnose(env: Environment, name?: string): Promise<Diagnosis> {
  const url = databaseUrlOf(env);
  const [git, database, queue] = await Promise.all([examineGit(), examineDatabase(url), examineQueue(env)]);
  const { app, remarks } = await examineApp(env, name === undefined);
  remarks.unshift(git, database.remark, ...queue);
  if (!app || name === undefined) return diagnosisOf(remarks);

  const store = database.isCurrent ? await openStore(url) : undefined;
  try {
    const repository = await diagnoseAsStored(app, name, store?.db);
    return diagnosisOf([...remarks, ...repository.remarks], repository.targets);
  } finally {
    await store?.close();
  }
}

/** With what the database holds of it, where there is one: the settings page's values, and a pause. */
export async function diagnoseAsStored(app: App, name: string, db: Db | undefined): Promise<Diagnosis> {
  const storedAt = async (hostId = "") => (db ? await repositoryAt(db, HOST_NAME, hostId) : null);
  const { hostId, remarks, targets } = await diagnoseRepository(app, name, async (hostId) => {
    const stored = await storedAt(hostId);
    return db && stored ? (await pageSettingsOf(db, stored.id)).values : {};
  }).catch((error: unknown) => {
    const failure = gitHubFailureIn(error);
    if (!failure) throw error;
    return { ...diagnosisOf([say.gitHubFailed(failure.cause)]), hostId: undefined };
  });
  const stored = await storedAt(hostId);
  const pause = db && stored && (await pauseOf(db, stored.id));
  return diagnosisOf([...remarks, ...(pause?.isOn ? [say.paused(pause)] : [])], targets);
}

function examineGit(): Promise<Remark> {
  return requireGit().then(
    () => say.ok("git", "git is 2.38 or newer."),
    (error: unknown) => say.failed("git", errorText(error)),
  );
}

async function examineDatabase(url: string): Promise<{ remark: Remark; isCurrent: boolean }> {
  const name = isPostgresql(url) ? addressOf(url) : databasePathOf(url);
  try {
    const exists = isPostgresql(url) || (await existsWhereWritable(name));
    if (exists && !isPostgresql(url)) await requireIntact(url);
    const pending = exists ? (await pendingMigrations(url)).length : undefined;
    return { remark: say.database(name, pending), isCurrent: pending === 0 };
  } catch (error) {
    return { remark: say.unusableDatabase(name, errorText(error)), isCurrent: false };
  }
}

async function existsWhereWritable(path: string): Promise<boolean> {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  await access(nearest, constants.W_OK);
  return nearest === path;
}

async function examineQueue(env: Environment): Promise<Remark[]> {
  if (env.REDIS_URL === undefined) return [];
  try {
    requireSafeDeployment("all", env, []);
    (await (await import("../../jobs/redis.js")).connectRedis(env.REDIS_URL, () => {})).close();
    return [say.ok("queue", `${code(addressOf(env.REDIS_URL))} answers.`)];
  } catch (error) {
    return [say.failed("queue", errorText(error))];
  }
}

/** Without the password, which may stand in the query too. */
function addressOf(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

/** An installation may not have accepted all of the App's permissions, so with a repository those are the ones that count. */
async function examineApp(env: Environment, withPermissions: boolean): Promise<{ app?: App; remarks: Remark[] }> {
  const credentials = await credentialsIn(env).catch((error: unknown) => say.failed("credentials", errorText(error)));
  if ("status" in credentials) return { remarks: [credentials] };
  if ("missing" in credentials) return { remarks: [say.missingCredentials(credentials.missing)] };

  const apiUrl = apiUrlOf(env);
  const app = new App({ ...credentials, apiUrl, writeIntervalMs: 0, log: pino({ enabled: false }) });
  try {
    const { data } = await (await app.probot.auth()).rest.apps.getAuthenticated();
    const { slug = "", permissions = {}, events = [] } = data ?? {};
    const remarks = [
      say.ok("credentials", `${code(apiUrl)} knows the App as ${code(slug)}.`),
      say.events(await lackingEvents(events)),
      ...(withPermissions ? say.permissions(await lackingPermissions(permissions), "App") : []),
    ];
    return { app, remarks };
  } catch (error) {
    const failure = statusOf(error) >= 500 && gitHubFailureIn(error);
    return { remarks: [failure ? say.gitHubFailed(failure.cause) : say.unknownApp(apiUrl, errorText(error))] };
  }
}
