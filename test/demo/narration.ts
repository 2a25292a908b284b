import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";

const PATIENCE_MS = 90_000;

export function say(text: string) {
  console.log(`  ${text}`);
}

export function heading(text: string) {
  console.log(`\n${process.stdout.isTTY ? styleText("bold", text) : text}`);
}

export function quote(text: string) {
  console.log(text.replace(/^/gm, "    │ ").replace(/ +$/gm, ""));
}

/** Watches the sandbox as an agent would, and fails if the Guard does not do what the script expects. */
export async function until(what: string, hasHappened: () => Promise<unknown>) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await hasHappened())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(100);
  }
}
