// CI systems other than the workflows leave no file that the Guard can read, so it goes by what they did before.
import { LRUCache } from "lru-cache";
import { hasRun, usualChecks } from "../../../model/ci/expected.js";
import type { Workflow } from "../../../model/ci/workflow.js";
import type { Check } from "../../../model/facts.js";
import type { RepositoryContext } from "../../context.js";
import type { Forge } from "../../forge.js";

const SAMPLE = 3;

/** The checks of the last landed heads, by the target's tip. */
const samples = new LRUCache<string, Check[][]>({ max: 1000, ttl: 60_000, perf: Date });
/** What a head has when it lands is final. */
const reports = new LRUCache<string, Check[]>({ maxSize: 100_000, sizeCalculation: ({ length }) => length + 1 });

interface Subject {
  target: string;
  tip: string;
  workflows: Workflow[];
  /** Those that path filters skip. A head on which they ran says nothing of this one: they may have posted its checks. */
  skipped?: Workflow[];
  /** Heads of the work in hand whose CI has had its time, newest first. They stand in while no landed head had any. */
  ownHeads: string[];
  head?: string;
}

export async function usualChecksOf(context: RepositoryContext, forge: Forge, subject: Subject): Promise<string[]> {
  const { target, tip, workflows, skipped = [], ownHeads, head } = subject;
  const key = `${context.repository.id} ${target} ${tip}`;
  const landed = samples.get(key) ?? (await readLanded(context, forge, target));
  samples.set(key, landed, { noUpdateTTL: true });
  const alike = (heads: Check[][]): Check[][] => heads.filter((checks) => !hasRun(skipped, checks));
  if (landed.flat().length > 0) return usualChecks(alike(landed), [], workflows);

  const others = landed.length > 0 ? [] : (await forge.listOpenHeads(target)).filter((other) => other !== head);
  const heads = new Set([...ownHeads.slice(0, SAMPLE), ...others.slice(0, SAMPLE)]);
  return usualChecks([], alike(await Promise.all([...heads].map((commit) => reportsOn(forge, commit)))), workflows);
}

async function readLanded({ repository }: RepositoryContext, forge: Forge, target: string): Promise<Check[][]> {
  const heads = (await forge.listLandedHeads(target)).slice(0, SAMPLE);
  return Promise.all(
    heads.map(async (head) => {
      const key = `${repository.id} ${head}`;
      const checks = reports.get(key) ?? (await reportsOn(forge, head));
      reports.set(key, checks);
      return checks;
    }),
  );
}

async function reportsOn(forge: Forge, commit: string): Promise<Check[]> {
  return (await forge.readChecks(commit, "named")).reported;
}
