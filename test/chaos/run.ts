import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import PQueue from "p-queue";
import { startSandbox } from "../sandbox/sandbox.js";
import { violationsIn } from "./checker/checks.js";
import { openDatabase } from "./checker/database.js";
import type { History } from "./checker/history.js";
import { type FleetOptions, startFleet } from "./fleet.js";
import { Lane, type Strike } from "./lane.js";
import { Project } from "./project.js";
import { scheduleOf, type Terms, wayOf } from "./schedule.js";

/** Once the faults have stopped, so long may pass with no card landing. */
const PATIENCE_MS = 300_000;
const LOOK_EVERY_MS = 2000;

export interface Options extends Terms {
  /** No further fault strikes after so long. */
  minutes?: number;
  /** Opened at the start, beside those that the faults need. */
  cards: number;
  /** The `main.js` of another build. */
  bin?: string;
  signal?: AbortSignal;
  onStrike?(strike: Strike): void;
}

export interface Result {
  strikes: Strike[];
  histories: History[];
  processes: { name: string; landed: number }[];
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
  const { setup, repositories, bin, signal } = options;
  const shares = scheduleOf(options);
  const deadline = performance.now() + (options.minutes ?? Number.POSITIVE_INFINITY) * 60_000;
  const sandbox = await startSandbox();
  place.onEnd(() => sandbox.close());
  const projects = await Promise.all(
    shares.map((faults, index) => {
      const rewinds = faults.filter(({ kind }) => kind === "rewind-main").length;
      return Project.create(sandbox, `acme/app-${index + 1}`, wayOf(index), rewinds);
    }),
  );
  const fleet = await startFleet(sandbox, { ...place, setup, bin, isCalm: options.faults === 0 });
  const db = openDatabase(fleet.databaseUrl);
  place.onEnd(() => db.close());
  const fleetTurns = new PQueue({ concurrency: 1 });
  const lanes = projects.map((project) => new Lane({ sandbox, fleet, fleetTurns, db, signal }, project));

  const strikes: Strike[] = [];
  const failures: string[] = [];
  async function drive(lane: Lane, index: number): Promise<void> {
    for (let card = index; card < options.cards && !signal?.aborted; card += repositories) {
      await lane.project.offer();
      await lane.project.runCi();
    }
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
  failures.push(...fleet.members.flatMap(({ crashes }) => crashes));
  const processes = fleet.members.map(({ name, log }) => ({ name, landed: log.split("Card landed").length - 1 }));
  return { strikes, histories, processes, failures };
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
