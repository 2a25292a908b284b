import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export async function withTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "integration-guard-"));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

/** Fills a temporary folder and renames it, so that nobody ever sees half a folder at `path`. */
export async function createFolderAtomically(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = await mkdtemp(`${path}.draft-`);
  try {
    await fill(draft);
    // The folder must not be empty, or another process's rename would replace it while git runs in it.
    await mkdir(`${draft}/.published`, { recursive: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
}
