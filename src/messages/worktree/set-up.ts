export const NO_FREE_PORTS =
  "Every block of ports belongs to a worktree. Remove some with `integration-guard worktree cleanup`.";
