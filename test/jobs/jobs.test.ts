import { expect, test, vi } from "vitest";
import { inProcessJobs } from "../../src/jobs/in-process.js";
import { SharedRuns } from "../../src/jobs/shared-runs.js";

test("wakes during a run cause one more run, never a second at once", async () => {
  const steps: string[] = [];
  const jobs = inProcessJobs({
    async run(job) {
      steps.push("start");
      await Promise.resolve();
      if (steps.length === 1) for (let index = 0; index < 3; index++) jobs.wake(job);
      await Promise.resolve();
      steps.push("end");
    },
    onFailure() {},
  });

  jobs.wake({ kind: "integrate", repositoryId: "a" });
  await jobs.idle();

  expect(steps).toEqual(["start", "end", "start", "end"]);
});

test("a failing job is retried ever more slowly, until it succeeds", async ({ onTestFinished }) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const runs: number[] = [];
  const jobs = inProcessJobs({
    async run() {
      if (runs.push(Date.now()) < 4) throw new Error("Not yet");
    },
    onFailure() {},
  });

  jobs.wake({ kind: "sweep" });
  await vi.runAllTimersAsync();

  expect(runs).toEqual([0, 1000, 3000, 7000]);
});

test("callers share a run, but never one that began before they asked", async () => {
  const shared = new SharedRuns<number>();
  let runs = 0;
  const task = async () => ++runs;

  expect(await Promise.all([1, 2, 3, 4].map(() => shared.run("key", task)))).toEqual([1, 2, 2, 2]);
  expect(await shared.run("key", task)).toBe(3);
});
