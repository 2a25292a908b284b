import { type Environment, isPostgresql } from "./environment.js";
import { UserError } from "./user-error.js";

export const ROLES = ["all", "web", "worker"] as const;

/** `web` answers GitHub, people and agents; `worker` runs the jobs. */
export type Role = (typeof ROLES)[number];

/** Refuses a set-up in which processes would each believe something else. `missing` are the App's credentials. */
export function requireSafeDeployment(role: Role, { DATABASE_URL, REDIS_URL }: Environment, missing: string[]): void {
  const isShared = DATABASE_URL !== undefined && isPostgresql(DATABASE_URL);
  if (role !== "all" && REDIS_URL === undefined) {
    throw new UserError(
      `--role ${role} needs REDIS_URL, and PostgreSQL in DATABASE_URL: without Redis, a web process cannot wake a worker. ` +
        "To run one process, leave --role out.",
    );
  }
  if (REDIS_URL === undefined) return;
  if (!isShared) {
    throw new UserError(
      "REDIS_URL needs PostgreSQL in DATABASE_URL: with SQLite, each process that shares the queue could have a database " +
        "and a lease of its own. To run one process, unset REDIS_URL.",
    );
  }
  if (missing.length > 0) {
    throw new UserError(
      `With REDIS_URL, set ${missing.join(", ")}: first-run set-up would give the App's credentials to one process only. ` +
        "docs/deployment.md says how to get them.",
    );
  }
}
