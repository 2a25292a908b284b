import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { KnownReplies } from "../../src/github/known-replies.js";
import { type Call, RateLimits } from "../../src/github/rate-limits.js";
import { causeOfRefusal } from "../../src/github/refusals.js";

const READ: Call = { kind: "read", isBackground: false };
const MERGE: Call = { kind: "write", isBackground: false };
const REPORT: Call = { kind: "write", isBackground: true };

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: 0 }));
afterEach(() => void vi.useRealTimers());

const isSent = (limits: RateLimits, call: Call) =>
  limits
    .obey(call, async () => ({ headers: {} }))
    .then(
      () => true,
      () => false,
    );
const refuse = (limits: RateLimits, status: number, headers = {}, message = "") =>
  limits.obey(READ, () => Promise.reject({ status, message, response: { headers } })).catch(() => {});

test.for([
  [403, { "retry-after": "90" }, "", 90],
  [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "500" }, "", 500],
  [403, {}, "You have exceeded a secondary rate limit.", 60],
  [429, {}, "", 60],
] as const)("after %i %j it asks nothing for as long as GitHub says", async ([status, headers, message, seconds]) => {
  const limits = new RateLimits();
  await refuse(limits, status, headers, message);

  vi.setSystemTime(seconds * 1000 - 1);
  expect(await isSent(limits, READ)).toBe(false);
  vi.setSystemTime(seconds * 1000);
  expect(await isSent(limits, READ)).toBe(true);
});

test("a wait that GitHub does not name doubles, and a missing permission is no limit", async () => {
  const limits = new RateLimits();
  await refuse(limits, 403, {}, "Resource not accessible by integration");
  expect(await isSent(limits, READ)).toBe(true);
  await refuse(limits, 429);
  vi.setSystemTime(60_000);
  await refuse(limits, 429);

  vi.setSystemTime(179_000);
  expect(await isSent(limits, READ)).toBe(false);
});

test("GraphQL's refusal inside a 200 stops queries, and no other reads", async () => {
  const limits = new RateLimits();
  const query: Call = { kind: "query", isBackground: false };
  await limits.obey(query, async () => ({ headers: {}, data: { errors: [{ type: "RATE_LIMITED" }] } }));

  expect([await isSent(limits, query), await isSent(limits, READ)]).toEqual([false, true]);
});

test("reports leave some of the hour's writes to landings, where those need any", async () => {
  const limits = new RateLimits();
  for (let sent = 0; sent < 400; sent++) await isSent(limits, REPORT);
  const answers = [
    await isSent(limits, REPORT),
    await isSent(limits, MERGE),
    await isSent(limits, REPORT),
    await isSent(limits, MERGE),
  ];
  vi.setSystemTime(3_600_000);

  expect([...answers, await isSent(limits, REPORT)]).toEqual([true, true, false, true, true]);
});

test("a 304 gives the known body with the new date, but never hides a new page", async () => {
  const asked = [];
  const read = new KnownReplies().fetchFor(1, async (_, { headers }) => {
    asked.push(headers["if-none-match"]);
    const fresh = { etag: "tag", date: `reply ${asked.length}` };
    return asked.at(-1)
      ? new Response(null, { status: 304, headers: fresh })
      : new Response("[1,2]", { headers: fresh });
  });
  const replies = [];
  for (const size of [3, 3, 2, 2]) replies.push(await read(`http://host/list?per_page=${size}`, { method: "GET" }));

  expect(asked).toEqual([undefined, "tag", undefined, undefined]);
  expect([await replies[1].json(), replies[1].headers.get("date")]).toEqual([[1, 2], "reply 2"]);
});

test.for([
  ["- Changes must be made through a pull request.\n- This branch must not contain merge commits.", "linear-history"],
  ["Changes must be made through a pull request.", "pull-request"],
  ["Changes must be made through the merge queue", "merge-queue"],
  ['Required status check "test" is expected.', "checks"],
  ["2 of 2 required status checks are expected.", "checks"],
  ["Commits must have verified signatures.", "signatures"],
  ["At least 1 approving review is required by reviewers with write access.", "reviews"],
  ["Squash merges are not allowed on this repository.", "strategy"],
  ["Pull Request is not mergeable", "conflict"],
  ["Resource not accessible by integration", "permission"],
  ["Some hook of the server's own", undefined],
])("knows the cause of %j", ([words, cause]) => {
  expect(causeOfRefusal(words)).toBe(cause);
});
