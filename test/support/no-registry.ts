import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

/** For every process of a test: it asks no registry, and leaves the user's own cache alone. */
export const NO_REGISTRY = {
  npm_config_offline: "true",
  GUARD_CACHE_DIR: join(tmpdir(), `guard-test-cache-${userInfo().uid}`),
};
