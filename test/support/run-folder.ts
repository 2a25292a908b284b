import { accessSync, chmodSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY = "/dev/shm";
const ROOM_BYTES = 2 * 1024 ** 3;

/** Gives the run one temporary folder. In memory, git and the databases do not wait for a disk. */
export function setup() {
  const folder = mkdtempSync(join(isMemoryUsable() ? MEMORY : tmpdir(), "guard-run-"));
  // Under root, PostgreSQL runs as a user of its own.
  chmodSync(folder, 0o711);
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** macOS has none, and a container's is small and runs no hooks. */
function isMemoryUsable() {
  const script = join(MEMORY, `guard-probe-${process.pid}`);
  try {
    const { bavail, bsize } = statfsSync(MEMORY);
    writeFileSync(script, "", { mode: 0o700 });
    accessSync(script, constants.X_OK);
    return bavail * bsize > ROOM_BYTES;
  } catch {
    return false;
  } finally {
    rmSync(script, { force: true });
  }
}
