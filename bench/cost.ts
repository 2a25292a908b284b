import { existsSync, readFileSync } from "node:fs";

/** In seconds. */
export interface Cost {
  wall: number;
  /** This process and its children. It needs Linux, and is NaN elsewhere. */
  cpu: number;
}

const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 200;
const FORKED_WITHOUT_EXEC = 0x40;

/** Empty for a process that has ended meanwhile. */
function about(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** A process and its live descendants. The kernel adds a child's time to its parent's only once it has ended. */
function family(pid = String(process.pid)): string[] {
  const children = about(pid, `task/${pid}/children`).split(" ").filter(Boolean);
  return [pid, ...children.flatMap((child) => family(child))];
}

/** The fields after the command's name. */
function statOf(pid: string): string[] {
  return about(pid, "stat")
    .replace(/^.*\) /, "")
    .split(" ");
}

export function cpuSeconds(root = process.pid): number {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const ticksOf = (pid: string) => statOf(pid).slice(11, 15);
  return (
    family(String(root))
      .flatMap(ticksOf)
      .reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND
  );
}

/** The most that this process's descendants hold together during `work`: the worker, its compiler and its git. */
export async function withPeakMemory<Result>(
  work: () => Promise<Result>,
  { includesOwn = false } = {},
): Promise<[Result, number]> {
  let peakKb = 0;
  function sample(): void {
    const sizes = family()
      .slice(includesOwn ? 0 : 1)
      .map((pid) => Number(/VmRSS:\s*(\d+)/.exec(ownStatus(pid))?.[1] ?? 0));
    peakKb = Math.max(
      peakKb,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  }
  const timer = setInterval(sample, SAMPLE_MS);
  const result = await work().finally(() => clearInterval(timer));
  sample();
  return [result, Math.round(peakKb / 1024)];
}

/** Empty for a process that was forked and has not yet started its program, since it shows its parent's memory. */
function ownStatus(pid: string): string {
  const flags = Number(statOf(pid)[6]);
  return flags & FORKED_WITHOUT_EXEC ? "" : about(pid, "status");
}

export async function measured<Result>(work: () => Promise<Result>): Promise<[Result, Cost]> {
  const [wall, cpu] = [performance.now(), cpuSeconds()];
  const result = await work();
  return [result, { wall: (performance.now() - wall) / 1000, cpu: cpuSeconds() - cpu }];
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export async function costOf<Input extends unknown[]>(
  work: (...input: Input) => Promise<unknown>,
  ...input: Input
): Promise<Cost> {
  return (await measured(() => work(...input)))[1];
}

export function sum(costs: Cost[]): Cost {
  return costs.reduce((a, b) => ({ wall: a.wall + b.wall, cpu: a.cpu + b.cpu }), { wall: 0, cpu: 0 });
}
