import { NO_REGISTRY } from "./no-registry.js";

Object.assign(process.env, NO_REGISTRY);

// A client that ignores its configured URL falls back on live GitHub. Here that fails before anything is looked up.
// This runs again for each test file, so it wraps the original and not the last wrapper.
globalThis.realFetch ??= globalThis.fetch;

globalThis.fetch = async (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  if (!["127.0.0.1", "localhost"].includes(hostname)) throw new Error(`Tests may not reach ${hostname}.`);
  return globalThis.realFetch(input, init);
};
