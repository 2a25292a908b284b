import { expect, test, vi } from "vitest";
import { LeaseLost, withLease } from "../../src/store/lease.js";
import { connect, databaseUrl, repositoryRow } from "./fixture.js";

const MINUTE = 60_000;

async function twoWorkers() {
  const url = await databaseUrl();
  const workers = [await connect(url), await connect(url)];
  await workers[0].db.repository.createMany({ data: [repositoryRow("a"), repositoryRow("b")] });
  return workers;
}

test("one holder at a time for each repository, and the next as soon as it is released", async () => {
  const [first, second] = await twoWorkers();
  const tryFor = (id: string) => withLease(second, id, MINUTE, async () => {});

  await withLease(first, "a", MINUTE, async () => {
    expect([await tryFor("a"), await tryFor("b")]).toEqual([false, true]);
  });

  expect(await tryFor("a")).toBe(true);
});

test("a holder that was overtaken can write nothing, and its release frees nothing", async () => {
  const [first, second] = await twoWorkers();
  let finishSecond: () => void;
  let secondHolding: Promise<boolean>;

  await withLease(first, "a", MINUTE, async (stale) => {
    await first.db.lease.updateMany({ data: { expiresAt: new Date(0) } });
    await new Promise<void>((taken) => {
      secondHolding = withLease(second, "a", MINUTE, () => {
        taken();
        return new Promise((finish) => {
          finishSecond = finish;
        });
      });
    });
    await expect(stale.write((tx) => tx.repository.deleteMany())).rejects.toThrow(LeaseLost);
  });

  expect(await first.db.repository.count()).toBe(2);
  expect(await first.db.lease.findFirst()).toMatchObject({ fence: 2, holder: expect.any(String) });
  finishSecond();
  expect(await secondHolding).toBe(true);
});

test("a worker whose own clock runs ahead cannot take a live lease", async ({ onTestFinished }) => {
  const [first, second] = await twoWorkers();
  await withLease(first, "a", MINUTE, async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60 * MINUTE });
    onTestFinished(() => void vi.useRealTimers());

    expect(await withLease(second, "a", MINUTE, async () => {})).toBe(false);
  });
});

test("the holder renews while it works", async () => {
  const [store] = await twoWorkers();
  const expiry = async () => (await store.db.lease.findFirst()).expiresAt.getTime();

  await withLease(store, "a", 300, async () => {
    const first = await expiry();
    await expect.poll(expiry).toBeGreaterThan(first);
  });
});
