import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import PQueue from "p-queue";
import { startSandbox } from "../sandbox/sandbox.js";
import { runAgents, type Workload } from "./agents.js";
import { type Spending, scaleRateLimit, spendingIn, writesIn } from "./budgets.js";
import { violationsIn } from "./checker/checks.js";
import { openDatabase } from "./checker/database.js";
import type { History } from "./checker/history.js";
import { Ci } from "./ci.js";
import { type FleetOptions, startFleet } from "./fleet.js";
import { Lane, type Strike } from "./lane.js";
import { Project } from "./project.js";
import { scheduleOf, type Terms, wayOf } from "./schedule.js";

/** Once the faults have stopped, so long may pass with no card landing. */
const PATIENCE_MS = 300_000;
const LOOK_EVERY_MS = 2000;
/** More cards than any run lands. On GitHub's own budget, a long run would never reach the reports that it aims at. */
const UNPACED_PER_HOUR = 100_000;
const CALM_CI = { flaky: 0.03, unannounced: 0 };
const FAULTY_CI = { flaky: 0.1, unannounced: 0.1 };

export interface Options extends Terms, Workload {
  /** No further card is opened, and no further fault strikes, after so long. */
  minutes?: number;
  /** How long a run of CI takes on average. */
  ciSeconds: number;
  sweepSeconds?: number;
  /** The `main.js` of another build. */
  bin?: string;
  signal?: AbortSignal;
  onStrike?(strike: Strike): void;
}

export interface Result {
  strikes: Strike[];
  histories: History[];
  processes: { name: string; landed: number }[];
  /** Only where the cards came at a set pace. */
  spending: Spending[];
  writes: string[];
  /** The broken checks, the crashes, and whatever kept a fault from striking. */
  failures: string[];
  /** After a failure, the folder with the logs and the histories. */
  evidence?: string;
}

export async function runChaos(options: Options): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "guard-chaos-"));
  const stops: (() => unknown)[] = [];
  let result: Result | undefined;
  try {
    result = await play(options, { folder, onEnd: (stop) => stops.unshift(stop) });
  } finally {
    for (const stop of stops) await stop();
    if (!result?.failures.length) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  if (result.failures.length === 0) return result;
  await writeFile(join(folder, "result.json"), JSON.stringify(result, null, 2));
  return { ...result, evidence: folder };
}

async function play(options: Options, place: Pick<FleetOptions, "folder" | "onEnd">): Promise<Result> {
  const { seed, setup, repositories, perHour, sweepSeconds, bin, signal } = options;
  const isCalm = options.faults === 0;
  const shares = scheduleOf(options);
  const deadline = performance.now() + (options.minutes ?? Number.POSITIVE_INFINITY) * 60_000;
  const sandbox = await startSandbox();
  place.onEnd(() => sandbox.close());
  scaleRateLimit(sandbox, perHour ?? UNPACED_PER_HOUR);
  const projects = await Promise.all(
    shares.map((faults, index) => Project.create(sandbox, `acme/app-${index + 1}`, wayOf(index, options), faults)),
  );
  const ciOptions = { seconds: options.ciSeconds, ...(isCalm ? CALM_CI : FAULTY_CI) };
  const cis = projects.flatMap((project, index) =>
    project.way === "test-merge" ? new Ci(project, { ...ciOptions, seed: seed * repositories + index }) : [],
  );
  place.onEnd(() => Promise.all(cis.map((ci) => ci.stop())));
  const fleet = await startFleet(sandbox, { ...place, setup, bin, isCalm, sweepSeconds });
  const db = openDatabase(fleet.databaseUrl);
  place.onEnd(() => db.close());
  const fleetTurns = new PQueue({ concurrency: 1 });
  const lanes = projects.map((project) => new Lane({ sandbox, fleet, fleetTurns, db, signal }, project));

  const strikes: Strike[] = [];
  const failures: string[] = [];
  async function drive(lane: Lane, index: number): Promise<void> {
    const workload = {
      seed: seed + index,
      agents: options.agents,
      cards: Math.ceil((options.cards - index) / repositories),
      perHour: perHour && perHour / repositories,
    };
    await runAgents(lane, workload, deadline);
    await lane.strike(shares[index], deadline, (strike) => {
      strikes.push(strike);
      options.onStrike?.(strike);
    });
  }
  await Promise.all(
    lanes.map((lane, index) => drive(lane, index).catch((error) => failures.push(`${lane.project.name}: ${error}`))),
  );
  await drain(lanes, signal);
  signal?.throwIfAborted();

  // Jobs finish first, so that nothing lands behind the checker's back.
  await Promise.all(fleet.members.map((member) => member.stop()));
  const histories = await Promise.all(lanes.map((lane) => lane.history()));
  for (const [index, history] of histories.entries()) {
    failures.push(...violationsIn(history).map(({ check, what }) => `${projects[index].name}: [${check}] ${what}`));
  }
  failures.push(...fleet.members.flatMap(({ crashes }) => crashes), ...cis.flatMap(({ errors }) => errors));
  const landed = histories.flatMap(({ cards }) => cards).filter(({ state }) => state === "done").length;
  const spending = perHour ? spendingIn(sandbox, landed) : [];
  for (const { what, perCard, budget } of spending) if (perCard > budget) failures.push(`The ${what} are over budget.`);
  const processes = fleet.members.map(({ name, log }) => ({ name, landed: log.split("Card landed").length - 1 }));
  return { strikes, histories, processes, spending, writes: perHour ? writesIn(sandbox) : [], failures };
}

/** Waits for as long as cards are owed a landing and their number still falls. */
async function drain(lanes: Lane[], signal: AbortSignal | undefined): Promise<void> {
  const owed = new Map(lanes.map((lane) => [lane, Number.POSITIVE_INFINITY]));
  for (let deadline = Number.POSITIVE_INFINITY; performance.now() < deadline && !signal?.aborted; ) {
    for (const [lane, fewest] of owed) {
      const count = await lane.owed();
      if (count < fewest) deadline = performance.now() + PATIENCE_MS;
      if (count === 0) owed.delete(lane);
      else owed.set(lane, Math.min(count, fewest));
    }
    if (owed.size === 0) return;
    await delay(LOOK_EVERY_MS);
  }
}
