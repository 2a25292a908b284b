import type { LandReport } from "../model/land-report.js";
import { errorText } from "../model/redact.js";
import type { GuardClient, LandOptions } from "./guard-client.js";

export interface LandError {
  branch: string;
  error: string;
}

/** Asks for the branches in this order, and lets none start before all have asked, so that they share merges and tests. */
export async function landTogether(
  client: GuardClient,
  branches: string[],
  options: LandOptions,
): Promise<(LandReport | LandError)[]> {
  const landings: Promise<LandReport>[] = [];
  let start = (): void => {};
  const allAsked = new Promise<void>((resolve) => (start = resolve));
  for (const branch of branches) {
    await new Promise<unknown>((asked) => {
      function onRequested(): Promise<void> {
        asked(undefined);
        return allAsked;
      }
      // The service tells of its first wait once it has the request.
      const onWait: LandOptions["onWait"] = (...wait) => asked(options.onWait?.(...wait));
      const landing = client.land(branch, { ...options, onRequested, onWait });
      landings.push(landing);
      landing.then(asked, asked);
    });
  }
  start();
  if (branches.length === 1) return Promise.all(landings);
  // One branch's error must not hide what became of the others.
  const errorOf = (index: number) => (error: unknown) => ({ branch: branches[index] ?? "", error: errorText(error) });
  return Promise.all(landings.map((landing, index) => landing.catch(errorOf(index))));
}
