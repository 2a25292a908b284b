import { placeOf } from "../src/messages/findings/summary.js";
import { blocks, type Finding, type Verdict } from "../src/model/verdict.js";
import { type Cost, quantile } from "./cost.js";

export interface BenchedMerge {
  name: string;
  target: string;
  head: string;
  /** Whether both sides changed TypeScript or JavaScript. */
  isTwoSided: boolean;
}

export interface Replayed extends BenchedMerge {
  verdict: Verdict;
  cost: Cost;
  memoryMb: number;
  baseline?: Cost;
  cold?: Cost;
}

function seconds({ wall, cpu }: Cost): string {
  return `${wall.toFixed(2)} s (CPU ${cpu.toFixed(2)} s)`;
}

export function printMerge({ name, verdict, cost, baseline, cold }: Replayed): void {
  const others = [cold && `, cold ${seconds(cold)}`, baseline && `, tsc 7 ${seconds(baseline)}`].join("");
  console.log(`${name}: ${verdict.outcome} in ${seconds(cost)}${others}`);
  for (const finding of verdict.findings) console.log(findingLine(finding));
}

export function findingLine(finding: Finding): string {
  return `  ${finding.severity} ${finding.rule} ${placeOf(finding)}: ${finding.message}`;
}

export function printSummary(title: string, merges: Replayed[]): void {
  if (merges.length === 0) return;
  const blocked = merges.filter(({ verdict }) => verdict.findings.some(blocks)).length;
  const warned = merges.filter(({ verdict }) => !verdict.findings.every(blocks)).length;
  console.log(`\n${title}: ${merges.length} merges, ${blocked} blocked, ${warned} with a warning`);
  const rows = (["wall", "cpu"] as const).flatMap((clock) => [
    row(
      `verdict, ${clock} s`,
      merges.map(({ cost }) => cost[clock]),
    ),
    row(
      `tsc 7, ${clock} s`,
      merges.flatMap(({ baseline }) => baseline?.[clock] ?? []),
    ),
    row(
      `ratio, ${clock}`,
      merges.flatMap(({ cost, baseline }) => (baseline ? cost[clock] / baseline[clock] : [])),
    ),
    row(
      `cold ratio, ${clock}`,
      merges.flatMap(({ cold, baseline }) => (cold && baseline ? cold[clock] / baseline[clock] : [])),
    ),
  ]);
  console.table(Object.fromEntries(rows.filter(([, { median }]) => !Number.isNaN(median))));
}

function row(name: string, values: number[]): [string, { median: number; p90: number }] {
  const at = (share: number) => Number(quantile(values, share).toFixed(2));
  return [name, { median: at(0.5), p90: at(0.9) }];
}
