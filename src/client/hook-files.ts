// What `hook` keeps between calls. All of it may be deleted at any time.
import * as fs from "node:fs";
import { join } from "node:path";
import type { EnclosingCheckout } from "../git/enclosing-checkout.js";
import type { WorkSnapshot } from "../model/work-snapshot.js";

const KEPT_MS = 7 * 24 * 3_600_000;
/** A file's time comes from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

export function guardFolderIn(commonDir: string): string {
  return join(commonDir, "integration-guard");
}

/** The stored snapshot, unless something that bears on this file has changed since it was read. */
export function freshSnapshot(checkout: EnclosingCheckout, service: string): WorkSnapshot | undefined {
  const { root, gitDir, commonDir, path } = checkout;
  const snapshot = storedSnapshot(commonDir);
  if (snapshot?.service !== service || snapshot.expiresAt < Date.now()) return undefined;
  const copies = snapshot.checkouts.filter((other) => other.path !== root).map((other) => join(other.path, path));
  const signs = [pathOf(commonDir, "outdated"), join(commonDir, "worktrees"), join(gitDir, "HEAD"), ...copies];
  const isNewer = (sign: string) => fs.existsSync(sign) && fs.statSync(sign).ctimeMs > snapshot.readAt - CLOCK_SLACK_MS;
  return signs.some(isNewer) ? undefined : snapshot;
}

export function saveSnapshot(commonDir: string, snapshot: WorkSnapshot): void {
  const draft = pathOf(commonDir, `draft-${process.pid}`);
  fs.mkdirSync(pathOf(commonDir), { recursive: true });
  fs.writeFileSync(draft, JSON.stringify(snapshot));
  fs.renameSync(draft, pathOf(commonDir, "work.json"));
  for (const name of fs.readdirSync(pathOf(commonDir))) {
    const changedAt = fs.statSync(pathOf(commonDir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (changedAt < Date.now() - KEPT_MS) fs.rmSync(pathOf(commonDir, name), { force: true });
  }
}

/** For a change that shows in no checkout. Deleting the snapshot would miss one that is being read just now. */
export function outdateSnapshot(commonDir: string): void {
  try {
    fs.mkdirSync(pathOf(commonDir), { recursive: true });
    fs.writeFileSync(pathOf(commonDir, "outdated"), "\n");
  } catch {
    // The snapshot expires by itself, and a landing must not fail over it.
  }
}

/** Whether a session has yet to be told of a topic, which is one line of text. From now on it has been. */
export function isNews(commonDir: string, session: string, topic: string): boolean {
  const name = `told-${session.replace(/\W/g, "-").slice(0, 200)}`;
  if (read(commonDir, name).split("\n").includes(topic)) return false;
  fs.appendFileSync(pathOf(commonDir, name), `${topic}\n`);
  return true;
}

function storedSnapshot(commonDir: string): WorkSnapshot | undefined {
  try {
    return JSON.parse(read(commonDir, "work.json"));
  } catch {
    return undefined;
  }
}

function read(commonDir: string, name: string): string {
  return fs.existsSync(pathOf(commonDir, name)) ? fs.readFileSync(pathOf(commonDir, name), "utf8") : "";
}

function pathOf(commonDir: string, name = ""): string {
  return join(guardFolderIn(commonDir), "hook", name);
}
