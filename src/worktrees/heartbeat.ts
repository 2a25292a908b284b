import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEAT_MS } from "../model/declarations/declaration.js";

/** Calls `beat` now and then regularly, until `ended` settles. A failure is ignored: a declaration may come later. */
export async function beatUntil<T>(
  ended: Promise<T>,
  beat: () => Promise<unknown>,
  everyMs = HEARTBEAT_MS,
): Promise<T> {
  const stop = new AbortController();
  const beating = async () => {
    while (!stop.signal.aborted) {
      await beat().catch(() => {});
      await sleep(everyMs, undefined, { signal: stop.signal }).catch(() => {});
    }
  };
  const [result] = await Promise.all([ended.finally(() => stop.abort()), beating()]);
  return result;
}
