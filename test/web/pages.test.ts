import { expect } from "vitest";
import { parseSettings } from "../../src/model/settings-file.js";
import { addEvent } from "../../src/store/events.js";
import { apiOf } from "../support/api.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";
import { Visitor } from "./visitor.js";

const PAGE = "/repos/acme/app/settings";

test("settings: the file wins, a mistake keeps what was typed, and a stale page overwrites nothing", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\nChecks.Required: build\n" });
  await guard.settle();
  const admin = await Visitor.signIn(guard.url, "admin");
  const inForce = async () => (await apiOf(guard)("GET", "/settings")).settings;
  expect((await admin.get(PAGE)).text).toMatch(/<select id="land_via"[^>]* disabled/);

  const wrong = await admin.post(PAGE, { version: 0, "reviews.required": "many", ignore: "vendor/**\r\n<b>" });
  expect(wrong.status).toBe(422);
  expect(wrong.text).toMatch(/value="many".*?Expected a whole number from 0 to 10/s);
  expect(wrong.text).toContain("vendor/**\n&lt;b&gt;</textarea>");
  expect((await admin.post(PAGE, { version: 0, test_merge: "true" })).text).toContain("Needs land_via: push");
  expect((await admin.post(PAGE, { version: 0, land_via: "push" })).status).toBe(422);

  const first = { version: 0, "reviews.required": " 2 ", "rules.overlap": "OFF", ignore: "./a\r\n\r\n- b\r\n" };
  const saves = await Promise.all([admin.post(PAGE, first), admin.post(PAGE, first)]);
  expect(saves.map(({ status }) => status).sort()).toEqual([303, 303]);
  const stale = await admin.post(PAGE, { version: 0, "reviews.required": 1 });
  expect(stale.text).toMatch(/Someone else has saved.*name="version" value="1".*value="1".*?Saved now: 2/s);
  const saved = {
    land_via: "api",
    checks: { required: ["build"] },
    reviews: { required: 2 },
    rules: { overlap: "off" },
    ignore: ["a", "b"],
  };
  expect(await inForce()).toMatchObject(saved);
  expect(parseSettings((await admin.get(`${PAGE}.yml`)).text).settings).toEqual(await inForce());

  await repo.pushToMain({ [SETTINGS]: "reviews:\n  required: 1\n" });
  await guard.settle();
  await guard.stop();
  await guard.start();
  expect(await inForce()).toMatchObject({ land_via: "push", reviews: { required: 1 }, ignore: ["a", "b"] });
  expect(await apiOf(guard)("PUT", "/settings", { version: 1, values: { stratgy: "squash" } })).toMatchObject({
    status: 422,
  });
  expect(await apiOf(guard)("PUT", "/settings", { version: 1, values: {} })).toMatchObject({
    version: 2,
    values: { "reviews.required": 2 },
  });
  const echo = { version: 2, values: { "reviews.required": 2 } };
  expect(await apiOf(guard)("PUT", "/settings", echo)).toMatchObject({ status: 200, ...echo });
  const { entries } = await apiOf(guard)("GET", "/audit");
  expect(entries.map(({ actor }) => actor)).toEqual(["admin", "admin", "admin", "admin"]);
  expect(entries[2].why).toContain("`reviews.required` from `0` to `2`");

  await repo.pushToMain({ [SETTINGS]: "reviews: many\n" });
  await guard.settle();
  expect((await admin.get(`${guard.url}${PAGE}.yml`)).status).toBe(409);
});

test("a rule that is tightened on the page stops a landing under test, and the doctor names the page", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ "data.json": '{\n"a": 1,\n"m": 1,\n"n": 1,\n"z": 1\n}\n' });
  const pull = await repo.openPull({ "data.json": ['"z": 1', '"z": 1,\n"port": 2'] });
  await repo.pushToMain({ "data.json": ['"a": 1,', '"port": 1,\n"a": 1,'] });
  await guard.settle();
  const admin = await Visitor.signIn(guard.url, "admin");
  await admin.post(PAGE, { version: 0, test_merge: "true", "rules.duplicate-key": "warn" });
  const ci = new ScriptedCi(repo, undefined, (branch) => branch.startsWith("integration-guard/"));
  await guard.land(pull);
  expect((await guard.card(pull)).stage).toBe("testing");

  await admin.post(PAGE, { version: 1, test_merge: "true" });
  await ci.settle(guard);

  expect([await repo.landed(), (await guard.card(pull)).state]).toEqual([[], "blocked"]);
  expect((await admin.get("/repos/acme/app/doctor")).text).toContain("The settings page sets <code>test_merge</code>");

  const draft = await repo.openPull({ a: "a\n" }, { draft: true });
  await guard.settle();
  const { location } = await admin.post(`/repos/acme/app/cards/${draft.number}/hold`);
  expect((await admin.get(location)).text).toContain("Lift the hold");
});

test("what is done on the pages reaches the audit log and the event stream, and other people's words stay text", async ({
  repo,
  guard,
  sandbox,
}) => {
  const hostile = '<img src=x onerror="alert(1)">';
  await guard.stop();
  await guard.start({ GUARD_PUBLIC_URL: "http://127.0.0.1:1" });
  const pull = await repo.openPull({ [`${hostile}.txt`]: "a\n" }, { title: hostile, branch: "=a<b>" });
  await apiOf(guard)("POST", "/declarations", { branch: "<b>", agent: hostile, intent: hostile, files: "**" });
  await guard.settle();
  const { id, repositoryId } = await guard.card(pull);
  const { data: run } = await repo.as().checks.get({ ...repo.address, check_run_id: (await pull.check()).id });
  expect(run.details_url).toBe(`http://127.0.0.1:1/repos/acme/app/cards/${id}`);
  await guard.stop();
  await guard.start();
  const admin = await Visitor.signIn(guard.url, "admin");
  const card = `/repos/acme/app/cards/${id}`;

  await admin.post("/repos/acme/app/pause", { reason: hostile });
  await admin.post(`${card}/hold`);
  expect((await admin.post(`${card}/land`, { head: await repo.tip(), target: "main" })).status).toBe(409);
  await admin.post(`${card}/land`, { head: pull.head, target: "main" });
  await guard.settle();
  for (const path of ["/repos/acme/app", card, "/repos/acme/app/audit"]) {
    const { text, headers } = await admin.get(path);
    expect(text).toContain("&lt;img src=x");
    expect(text).not.toMatch(/<img src=x|<b>/);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/);
  }
  expect((await admin.get("/repos/acme/app/?q=a")).location).toBe("/repos/acme/app?q=a");
  await admin.post("/repos/acme/app/resume");
  await guard.settle();
  expect([await repo.landed(), await pull.labels()]).toEqual([[], ["guard:hold"]]);
  // The page's own word is enough. The label's webhook could start the landing before the page has logged its part.
  sandbox.webhooks.paused = true;
  await admin.post(`${card}/unhold`);
  sandbox.webhooks.paused = false;
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);

  const { entries } = await apiOf(guard)("GET", "/audit");
  expect(entries.map(({ kind, actor }) => `${kind} ${actor}`).reverse()).toEqual([
    "paused admin",
    "held admin",
    "requested admin",
    "resumed admin",
    "unheld admin",
    "landed null",
  ]);
  const events = await admin.request("GET", "/api/v1/repos/acme/app/events", {
    headers: { "last-event-id": String(entries[1].id) },
  });
  let heard = "";
  for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes("event: changed")) break;
  }
  expect(heard).toContain('"kind":"landed"');
  expect(heard).not.toContain('"kind":"unheld"');

  for (let more = 0; more < 50; more++)
    await addEvent(guard.parts.store.db, { repositoryId, actor: null, kind: "paused", why: "Again." });
  const older = /href="([^"]+before=\d+)"/.exec((await admin.get("/repos/acme/app/audit")).text)[1];
  expect((await admin.get(older)).text.match(/<time/g)).toHaveLength(6);
  const exported = await admin.get("/api/v1/repos/acme/app/audit.csv");
  expect(exported.headers.get("cache-control")).toBe("no-store");
  const rows = exported.text.trimEnd().split("\r\n");
  expect(rows).toHaveLength(57);
  expect(rows[51]).toContain(`"landed",1,"'=a<b>"`);
  expect(guard.errors()).toEqual([]);
});
