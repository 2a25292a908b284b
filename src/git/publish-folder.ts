import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";

/** Fills a draft and renames it into place, so that a crash or a rival never leaves half a folder at `path`. */
export async function publishFolder(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = await mkdtemp(`${path}.draft-`);
  try {
    await fill(draft);
    // A rename would replace an empty folder in which a rival's git is already running.
    await mkdir(`${draft}/.published`, { recursive: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
}
