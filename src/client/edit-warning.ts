// This runs before each of an agent's edits, so it loads the database and its libraries only for a stale snapshot.
import { existsSync } from "node:fs";
import { enclosingCheckout } from "../git/enclosing-checkout.js";
import { alsoChanging, editWarning } from "../messages/edit-warning.js";
import type { EditEvent } from "../model/edit-event.js";
import { othersIn } from "../model/work-snapshot.js";
import { freshSnapshot, guardFolderIn, isNews, saveSnapshot } from "./hook-files.js";

/** What the agent has yet to be told of others' work in these files. */
export async function warningAbout(
  { session, cwd, files }: EditEvent,
  env: NodeJS.ProcessEnv,
  patienceMs: number,
): Promise<string | undefined> {
  const home = enclosingCheckout(cwd)?.commonDir;
  const lines: string[] = [];
  for (const checkout of files.flatMap((file) => enclosingCheckout(file) ?? [])) {
    const { root, commonDir, path } = checkout;
    // An agent also edits files elsewhere, and a repository that has no use for the Guard is left as it is.
    if (commonDir !== home && !existsSync(guardFolderIn(commonDir))) continue;
    let snapshot = freshSnapshot(checkout, env.GUARD_URL ?? "");
    if (!snapshot) {
      const { readWork } = await import("./read-work.js");
      snapshot = await readWork({ repo: root, env }, patienceMs);
      saveSnapshot(commonDir, snapshot);
    }
    for (const work of othersIn(snapshot, root, path))
      if (isNews(commonDir, session, JSON.stringify([root, path, work.branch]))) lines.push(alsoChanging(path, work));
  }
  return lines.length > 0 ? editWarning(lines) : undefined;
}
