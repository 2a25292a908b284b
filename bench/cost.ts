import { existsSync, readFileSync } from "node:fs";

/** In seconds. */
export interface Cost {
  wall: number;
  /** This process and its children. It needs Linux, and is NaN elsewhere. */
  cpu: number;
}

const STAT = "/proc/self/stat";
const TICKS_PER_SECOND = 100;

function cpuSeconds(): number {
  if (!existsSync(STAT)) return Number.NaN;
  const [user, system, childUser, childSystem] = readFileSync(STAT, "utf8")
    .replace(/^.*\) /, "")
    .split(" ")
    .slice(11, 15);
  return (Number(user) + Number(system) + Number(childUser) + Number(childSystem)) / TICKS_PER_SECOND;
}

export async function measured<Result>(work: () => Promise<Result>): Promise<[Result, Cost]> {
  const [wall, cpu] = [performance.now(), cpuSeconds()];
  const result = await work();
  return [result, { wall: (performance.now() - wall) / 1000, cpu: cpuSeconds() - cpu }];
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}
