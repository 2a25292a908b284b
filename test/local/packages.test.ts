import { expect, onTestFinished, test } from "vitest";
import { startAnalyst } from "../../src/analysis/analyst.js";
import { openLocalGuard } from "../../src/local/guard.js";
import { landLocally } from "../../src/local/land.js";
import { locking, publishShapes, Registry, SCHEMA } from "../support/registry.js";
import { project } from "../support/typescript.js";
import { gitEnv } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

async function scene() {
  const registry = await Registry.start();
  const machine = await Machine.create(project({ ...SCHEMA.base, ...locking(...publishShapes(registry)) }));
  await machine.worktree("task", SCHEMA.head);
  const analyst = startAnalyst({ workers: 1, packages: { env: registry.env } });
  const guard = await openLocalGuard(machine.primary.path, { analyst, env: gitEnv });
  onTestFinished(guard.close);
  return { registry, guard };
}

test("`land` fetches with the lease free", async () => {
  const { registry, guard } = await scene();
  const holders: unknown[] = [];
  registry.onRequest = async () =>
    void holders.push(...(await guard.context.store.db.lease.findMany()).map(({ holder }) => holder));

  expect(await landLocally(guard, "task")).toMatchObject({ state: "done" });
  expect(registry.downloads).toHaveLength(2);
  expect(holders.filter(Boolean)).toEqual([]);
});

test("`land` reports an outage, and does not remember it", async () => {
  const { registry, guard } = await scene();

  registry.isDown = true;
  expect(await landLocally(guard, "task")).toMatchObject({
    state: "blocked",
    verdict: { findings: [{ rule: "analysis-incomplete" }] },
  });

  registry.isDown = false;
  expect(await landLocally(guard, "task")).toMatchObject({ state: "done" });
});
