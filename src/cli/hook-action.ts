import { text } from "node:stream/consumers";
import { warningAbout } from "../client/edit-warning.js";
import { editEventIn } from "../model/edit-event.js";

/** How long an edit may wait for the cards to be read. */
const PATIENCE_MS = 8000;

/** A client takes an exit code of 2 for a refusal and shows any other as an error, so every fault is silent. */
export async function hook(): Promise<void> {
  const reply = await answer().catch(() => "");
  // A listing that came too late may still be running.
  process.stdout.write(reply, () => process.exit(0));
}

async function answer(): Promise<string> {
  const event = editEventIn(await text(process.stdin), process.cwd());
  const warning = event && (await warningAbout(event, process.env, PATIENCE_MS));
  return warning ? `${JSON.stringify(event.reply(warning))}\n` : "";
}
