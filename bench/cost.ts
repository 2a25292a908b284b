import { existsSync, readFileSync } from "node:fs";

/** In seconds. */
export interface Cost {
  wall: number;
  /** This process and its children. It needs Linux, and is NaN elsewhere. */
  cpu: number;
}

const TICKS_PER_SECOND = 100;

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

function cpuSeconds(): number {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const ticksOf = (pid: string) =>
    about(pid, "stat")
      .replace(/^.*\) /, "")
      .split(" ")
      .slice(11, 15);
  return (
    family()
      .flatMap(ticksOf)
      .reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND
  );
}

/** The most that any live process of ours has held, which is the analysis worker's figure. */
export function peakMemoryMb(): number {
  const peaks = family().map((pid) => Number(/VmHWM:\s*(\d+)/.exec(about(pid, "status"))?.[1] ?? 0));
  return Math.round(Math.max(...peaks) / 1024);
}

export async function measured<Result>(work: () => Promise<Result>): Promise<[Result, Cost]> {
  const [wall, cpu] = [performance.now(), cpuSeconds()];
  const result = await work();
  return [result, { wall: (performance.now() - wall) / 1000, cpu: cpuSeconds() - cpu }];
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}
