import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { homeOf } from "../git/as-user.js";
import { openUserRepository, type UserRepository } from "../git/user-repository.js";
import { openStore, type Store } from "../store/store.js";

/** Someone's own repository, with the state that all of its worktrees share. */
export interface Workspace {
  repository: UserRepository;
  /** Where git runs for the repository as a whole, with the environment of whoever gave the command. */
  home: { path: string; env: NodeJS.ProcessEnv };
  /** `<git common dir>/integration-guard` */
  folder: string;
  store: Store;
}

const FOLDER = "integration-guard";
/** Many commands start at once on a busy machine, and a late write is better than a failed command. */
const BUSY_TIMEOUT_MS = 60_000;

/** The caller closes `store`. */
export async function openWorkspace(path: string, env = process.env): Promise<Workspace> {
  // V8 would spend half of a command's CPU time on optimising Prisma's WebAssembly, for the few queries that it makes.
  setFlagsFromString("--liftoff-only");
  const repository = await openUserRepository(path);
  const folder = join(repository.commonDir, FOLDER);
  await mkdir(folder, { recursive: true });
  const store = await openStore(databaseUrlIn(repository), BUSY_TIMEOUT_MS);
  return { repository, home: { path: homeOf(repository), env }, folder, store };
}

export function databaseUrlIn({ commonDir }: UserRepository): string {
  return pathToFileURL(join(commonDir, FOLDER, "guard.db")).href;
}

export async function withWorkspace<T>(path: string, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const workspace = await openWorkspace(path);
  return work(workspace).finally(() => workspace.store.close());
}
