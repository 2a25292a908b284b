export const ROLES = ["all", "web", "worker"] as const;

/** `web` answers GitHub, people and agents; `worker` runs the jobs. */
export type Role = (typeof ROLES)[number];
