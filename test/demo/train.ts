// A merge train that keeps moving, for as long as the demo is kept.
import { setTimeout as sleep } from "node:timers/promises";
import { guardBlock } from "../support/declarations.js";
import type { Pull } from "../support/pull.js";
import type { Repo } from "../support/repo.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { lines } from "../support/work-tree.js";
import { heading, say } from "./narration.js";
import { FILES, passCi } from "./script.js";

const RUN_SECONDS = 24;
const SECONDS_BETWEEN_CARDS = 5;
const CARDS_AT_FIRST = 4;
/** One card in so many fails CI. Its agent gives up on it when the next of them comes. */
const BAD_EVERY = 13;
const WORKFLOW = ".github/workflows/ci.yml";
const VERBS = ["Cache", "Log", "Validate", "Paginate", "Translate", "Export", "Archive"];
const AREAS = ["orders", "invoices", "reviews", "coupons", "refunds", "wishlists"];

export async function runTrain(repo: Repo, signal: AbortSignal) {
  const triggers = 'on: { pull_request: {}, push: { branches: ["integration-guard/test-*"] } }';
  await repo.pushToMain(
    {
      ".github/integration-guard.yml": lines("test_merge: true", "checks.required: [test]"),
      [WORKFLOW]: FILES[WORKFLOW].replace("on: pull_request", triggers),
    },
    "Test each merge before it lands",
  );
  await Promise.all([runCi(repo, signal), openCards(repo, signal)]);
}

export function announceTrain() {
  heading("A merge train starts");
  say(`An agent asks to land every ${SECONDS_BETWEEN_CARDS} seconds, and a run of CI takes ${RUN_SECONDS}.`);
  say(`One card in ${BAD_EVERY} fails it.`);
}

async function runCi(repo: Repo, signal: AbortSignal) {
  const test = async ({ file }) => (await file("broken.txt")) === undefined;
  const ci = new ScriptedCi(repo, { test }, (branch) => branch === "main" || branch.startsWith("integration-guard/"));
  while (!signal.aborted) {
    await ci.finish(({ startedAt }) => Date.now() - startedAt > RUN_SECONDS * 1000);
    await sleep(500);
  }
}

async function openCards(repo: Repo, signal: AbortSignal) {
  let bad: Pull | undefined;
  for (let number = 1; !signal.aborted; number++) {
    const [verb, area] = [VERBS[number % VERBS.length], AREAS[number % AREAS.length]];
    const name = `${verb.toLowerCase()}-${area}-${number}`;
    const isBad = number % BAD_EVERY === 6;
    await repo.catchUp();
    const pull = await repo.openPull(
      { [`docs/${name}.md`]: `# ${verb} ${area}\n`, ...(isBad && { "broken.txt": "CI fails on this.\n" }) },
      { branch: `agent/${name}`, title: `${verb} ${area}`, body: guardBlock(`agent: ${area}-agent`) },
    );
    await passCi(pull);
    await pull.label("guard:ready");
    if (isBad) {
      await bad?.update({ state: "closed" });
      bad = pull;
    }
    if (number >= CARDS_AT_FIRST) await sleep(SECONDS_BETWEEN_CARDS * 1000);
  }
}
