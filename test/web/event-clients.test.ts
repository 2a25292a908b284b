import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { get } from "node:http";
import type { Socket } from "node:net";
import { expect, onTestFinished, vi } from "vitest";
import { test } from "../support/story.js";

const [EVENTS, EVENT_BYTES] = [1000, 30_000];

test("a client that stops reading holds one batch until it is dropped, and one that leaves ends its stream", async ({
  guard,
  sandbox,
}) => {
  const { db } = guard.parts.store;
  const event = { repositoryId: (await db.repository.findFirst()).id, kind: "paused", why: "x".repeat(EVENT_BYTES) };
  await db.event.createMany({ data: Array(EVENTS).fill(event) });
  const served: Socket[] = [];
  const note = ({ request, socket }) => request.url.endsWith("/events") && served.push(socket);
  subscribe("http.server.request.start", note);
  const reads = vi.spyOn(db.event, "findMany");
  onTestFinished(() => void unsubscribe("http.server.request.start", note));
  const positions = () => reads.mock.calls.flatMap(([{ where }]) => where.id?.gt ?? []);

  async function follow(after: number) {
    const headers = { authorization: `Bearer ${sandbox.admin.token}`, "last-event-id": String(after) };
    const [response] = await once(
      get(`${guard.url}/api/v1/repos/acme/app/events`, { headers, agent: false }),
      "response",
    );
    return response.on("error", () => {});
  }

  const stalled = await follow(1);
  const [socket] = served;
  await expect.poll(() => socket.writableNeedDrain).toBe(true);
  // Its minute passes in a second.
  let held: number;
  socket.setTimeout(socket.timeout / 60).prependOnceListener("timeout", () => {
    held = socket.writableLength;
  });
  await once(socket, "close");
  expect(held).toBeLessThan(10 * EVENT_BYTES);
  expect(Math.max(...positions())).toBeLessThan(EVENTS / 2);

  (await follow(5000)).destroy();
  const staying = await follow(6000);
  await expect.poll(() => positions().slice(-3)).toEqual([6000, 6000, 6000]);
  expect(guard.errors()).toEqual([]);
  for (const client of [stalled, staying]) client.destroy();
});
