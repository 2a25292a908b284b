import { expect, test } from "vitest";
import { BackgroundTasks } from "../../src/mcp/background-tasks.js";

function call() {
  const cancelling = new AbortController();
  const told = [];
  return { signal: cancelling.signal, report: (text) => told.push(text), told, cancel: () => cancelling.abort() };
}

/** Work that ends only when the test says so. */
function work() {
  const runs = [];
  return { runs, start: (signal, onWait) => new Promise((finish) => runs.push({ signal, onWait, finish })) };
}

test("work is cancelled with the last call that waits for it, and the next call starts it anew", async () => {
  const [tasks, { runs, start }, one, two] = [new BackgroundTasks({ isCancellable: true }), work(), call(), call()];
  const [first, second] = [one, two].map((each) => tasks.join("a", 60_000, each, start));
  runs[0].onWait("waiting for CI");
  expect([one.told, two.told]).toEqual([["waiting for CI"], ["waiting for CI"]]);

  one.cancel();
  await expect(first).rejects.toThrow();
  expect(runs[0].signal.aborted).toBe(false);
  two.cancel();
  await expect(second).rejects.toThrow();
  expect(runs[0].signal.aborted).toBe(true);

  const third = tasks.join("a", 60_000, call(), start);
  expect(runs).toHaveLength(1);
  runs[0].finish("withdrawn");
  await expect.poll(() => runs.length).toBe(2);
  runs[1].finish("landed");
  expect(await third).toEqual({ result: "landed" });
});

test("a call that was cancelled already starts nothing", async () => {
  const [{ runs, start }, cancelled] = [work(), call()];
  cancelled.cancel();

  await expect(new BackgroundTasks().join("a", 0, cancelled, start)).rejects.toThrow();

  expect(runs).toEqual([]);
});

test("work that must not be repeated keeps its result for the next call", async () => {
  const [tasks, { runs, start }] = [new BackgroundTasks({ keepsResults: true }), work()];
  expect(await tasks.join("a", 0, call(), start)).toEqual({});
  runs[0].finish("created");
  await new Promise(setImmediate);

  expect(await tasks.join("a", 60_000, call(), start)).toEqual({ result: "created" });
  expect(await tasks.join("a", 0, call(), start)).toEqual({});
});
