import { subscribe } from "node:diagnostics_channel";
import { fetchingLine } from "../messages/findings/packages.js";
import { FETCH_PROGRESS, type FetchProgress } from "../model/packages.js";

export const CLEAR_LINE = "\r\x1b[K";

/** In a terminal, one line counts the packages while they are fetched, and then goes. */
export function showFetching(stderr: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr): void {
  if (!stderr.isTTY) return;
  subscribe(FETCH_PROGRESS, (message) => {
    const progress = message as FetchProgress;
    stderr.write(CLEAR_LINE + (progress.done < progress.total ? fetchingLine(progress) : ""));
  });
}

/** Says each thing that a card waits for, once. */
export function tellEachWait(): (waitsFor: string) => void {
  const told = new Set<string>();
  return (waitsFor) => {
    if (!told.has(waitsFor)) console.error(`It is ${waitsFor}.`);
    told.add(waitsFor);
  };
}
