import { code, oneLine } from "./text.js";

export function damagedDatabase(path: string, detail: string): string {
  const restore = "Stop whatever uses it, and restore it from a backup.";
  const restart =
    "Or move it away with its `-wal` and `-shm` files, and the Guard starts a new one. That loses its records, but no branch or file; `worktree adopt` takes over each worktree again.";
  return `The database ${code(path)} is damaged (${oneLine(detail)}). ${restore} ${restart}`;
}
