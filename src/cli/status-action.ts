import { setTimeout as sleep } from "node:timers/promises";
import { withClient } from "../client/open-client.js";
import { statusInTerminal } from "../messages/status.js";
import { errorText } from "../model/redact.js";
import type { RepositoryOptions } from "./repository-options.js";

export interface StatusOptions extends RepositoryOptions {
  all?: boolean;
  verbose?: boolean;
  quick?: boolean;
  watch?: boolean;
}

const WATCH_MS = 3000;
const CLEAR_SCREEN = "\x1b[2J\x1b[H";

export function status({ json, all, verbose, quick, watch, ...options }: StatusOptions): Promise<void> {
  return withClient({ ...options, env: process.env }, async ({ mode, list }) => {
    const read = async (): Promise<string> => {
      const cards = await list({ judge: !quick, filesOnly: quick, withActivity: true });
      return json
        ? JSON.stringify({ mode, cards }, null, watch ? 0 : 2)
        : statusInTerminal(mode, cards, { all, verbose });
    };
    const first = await read();
    if (!watch) return console.log(first);
    const failure = (error: unknown) => (json ? JSON.stringify({ error: errorText(error) }) : errorText(error));
    const start = process.stdout.isTTY && !json ? CLEAR_SCREEN : "";
    for (let text = first, shown = ""; ; text = await read().catch(failure)) {
      // Growing older is no news.
      const news = text.replace(/"ageSeconds":\d+|\d+ s old/g, "");
      if (news !== shown) console.log(start + text);
      shown = news;
      await sleep(WATCH_MS);
    }
  });
}
