import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, vi } from "vitest";
import { scene as test } from "../support/story.js";
import { asApp } from "./as-app.js";
import { payloads } from "./fixture.js";
import { Webhooks } from "./http/webhooks.js";

test("a 304 is free, and each limit says when to come back", async ({ repo, sandbox }) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { api } = await asApp(repo);
  const read = (headers = {}) => api.issues.listLabelsForRepo({ ...repo.address, headers });
  const write = (name: string) => api.issues.createLabel({ ...repo.address, name });
  sandbox.limitRate({ requestsPerHour: 4, writesPerMinute: 1 });

  const held = { "if-none-match": (await read()).headers.etag };
  await expect(read(held)).rejects.toMatchObject({
    status: 304,
    response: { headers: { "x-ratelimit-remaining": "3" } },
  });
  await write("one");
  await expect(write("two")).rejects.toMatchObject({ status: 403, response: { headers: { "retry-after": "60" } } });
  expect((await read(held)).data).toHaveLength(1);
  vi.setSystemTime(Date.now() + 60_000);
  const reset = Number((await write("two")).headers["x-ratelimit-reset"]);
  await expect(read()).rejects.toThrow("API rate limit exceeded for installation ID");

  vi.setSystemTime(reset * 1000);
  expect((await (await asApp(repo)).api.repos.get(repo.address)).headers["x-ratelimit-remaining"]).toBe("3");
});

test("a seed decides which replies fail, and some of those took effect", async ({ repo, sandbox }) => {
  const { api } = await asApp(repo);
  async function statuses(prefix: string) {
    sandbox.failRequests({ seed: 1, share: 0.5 });
    const seen: number[] = [];
    for (let count = 0; count < 20; count++) {
      seen.push(
        (await api.issues.createLabel({ ...repo.address, name: prefix + count }).catch((error) => error)).status,
      );
    }
    return seen;
  }

  const first = await statuses("a");

  const { length } = (await repo.as().issues.listLabelsForRepo(repo.address)).data;
  expect(length).toBeGreaterThan(first.filter((status) => status === 201).length);
  expect(length).toBeLessThan(20);
  expect(await statuses("b")).toEqual(first);
});

test("disturbed webhooks are dropped, repeated and shuffled", async () => {
  const arrived: number[] = [];
  const server = createServer((request, response) => {
    arrived.push(Number(request.headers["x-github-event"]));
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const webhooks = new Webhooks();
  webhooks.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  webhooks.disturb({ seed: 1, dropped: 1 / 3, repeated: 0.5, shuffled: 8 });

  for (let count = 0; count < 30; count++) webhooks.publish(String(count), {});
  await webhooks.idle();

  expect(new Set(arrived).size).toBeLessThan(30);
  expect(arrived.length).toBeGreaterThan(new Set(arrived).size);
  expect(arrived).not.toEqual(arrived.toSorted((a, b) => a - b));
});

test("a repository answers to its former names, and is read-only once archived", async ({ repo, sandbox }) => {
  await sandbox.createRepository("other/site");
  const app = await asApp(repo);

  await repo.as().repos.update({ ...repo.address, name: "shop" });
  const headers = { authorization: `token ${app.token}` };
  expect((await fetch(`${sandbox.apiUrl}/api/v3/repos/acme/app`, { headers, redirect: "manual" })).status).toBe(301);
  expect((await app.api.issues.createLabel({ ...repo.address, name: "moved" })).status).toBe(201);
  expect(await app.push("main:copy")).toBe("accepted");

  await repo.as().repos.transfer({ ...repo.address, new_owner: "other" });
  await expect(app.api.repos.get(repo.address)).rejects.toMatchObject({ status: 404 });
  await repo.as().repos.update({ ...repo.address, archived: true });
  const heir = await asApp(repo);
  expect((await heir.api.repos.get(repo.address)).data).toMatchObject({ full_name: "other/shop", archived: true });
  await expect(heir.api.issues.createLabel({ ...repo.address, name: "late" })).rejects.toThrow(
    "archived so is read-only",
  );
  expect(await heir.push("main:late")).toContain("archived so it is read-only");

  await repo.as().repos.delete(repo.address);
  await expect(heir.api.repos.get(repo.address)).rejects.toMatchObject({ status: 404 });
  expect(payloads(sandbox, "repository").map(({ action }) => action)).toEqual([
    "renamed",
    "transferred",
    "archived",
    "deleted",
  ]);
});

test("a suspended installation gets and hears nothing, and a withdrawn permission ends at once", async ({
  repo,
  sandbox,
}) => {
  const app = await asApp(repo);
  sandbox.suspend(repo.name);

  await repo.openPull({ "a.txt": "a" });
  await expect(asApp(repo)).rejects.toThrow("This installation has been suspended");
  await expect(app.api.repos.get(repo.address)).rejects.toMatchObject({ status: 403 });
  expect(await app.push("main:copy")).toContain("suspended");
  expect(payloads(sandbox, "pull_request")).toEqual([]);

  sandbox.unsuspend(repo.name);
  sandbox.setPermissions(repo.name, { contents: "read" });
  expect(await app.push("main:copy")).toContain("Write access to repository not granted.");
});
