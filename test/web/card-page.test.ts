import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Pull } from "../support/pull.js";
import type { RunningGuard } from "../support/running-guard.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";
import { project } from "../support/typescript.js";
import { lines } from "../support/work-tree.js";
import { hasNoBrowser, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();
const LONG = { timeout: 300_000, skip: hasNoBrowser };

async function signedInAt(guard: RunningGuard, pull: Pull) {
  const page = await newPage();
  await page.goto(`${guard.url}/repos/acme/app/cards/${pull.number}`);
  await signIn(page);
  return page;
}

const textsOf = (page: Page, selector: string) => page.locator(selector).allTextContents();

test("a finding, its acceptance and a settled conflict each show their own lines", LONG, async ({ repo, guard }) => {
  const users = lines("export function createUser(name: string) {", "  return name;", "}");
  const signup = lines('import { createUser } from "./users";', "", "export const a = 1;", "", "export const z = 1;");
  await repo.pushToMain({ ...project({ "users.ts": users, "signup.ts": signup }), "<b>.json": '{\n  "a": 1\n}\n' });
  const pull = await repo.openPull({
    "signup.ts": ["z = 1;", 'z = 1;\ncreateUser("guest");'],
    "<b>.json": ["1", '1,\n  "mine": 2'],
    "notes.txt": ["line 3.", "Mine."],
  });
  await repo.pushToMain({
    "users.ts": ["name: string", "name: string, role: string"],
    "signup.ts": ["import", "// One.\n// Two.\nimport"],
    "<b>.json": ["1", '1,\n  "<i>theirs": 3'],
    "notes.txt": ["line 3.", "Theirs."],
  });
  await guard.settle();
  const page = await signedInAt(guard, pull);
  const addedIn = async (caption: string) =>
    (await page.locator("#settled figure", { hasText: caption }).locator(".added code").allTextContents()).join("");
  const showsItsLines = async () => {
    const finding = page.locator(".finding", { hasText: "type-conflict" });
    expect(await finding.locator("h3 code").innerText()).toBe("signup.ts:8");
    expect(await finding.locator(".meant").allTextContents()).toEqual(['8›createUser("guest");']);
    expect([await addedIn("On main"), await addedIn("On this branch"), await addedIn("merged them")]).toEqual([
      '  "a": 1,  "<i>theirs": 3',
      '  "a": 1,  "mine": 2',
      '  "a": 1,  "<i>theirs": 3,  "mine": 2',
    ]);
  };

  await showsItsLines();
  expect(await page.locator(".finding", { hasText: "text-conflict" }).innerText()).toMatch(
    /notes.txt:3.*3\s+›\s+<<<<<<< main.*Theirs.*Mine/s,
  );
  expect(await violationsOn(page)).toEqual([]);

  await pull.push({ "notes.txt": ["Mine.", "line 3."] });
  await guard.settle();
  await page.reload();
  await page.getByLabel("Intended? Say why").fill("See `x` (https://example.com)");
  await press(page, "Accept");
  await page.getByText("Accepted by").waitFor();
  const record = /Accepted finding \w+, type-conflict at signup.ts:8.*createUser.*See `x` \(https:\/\/example.com\)/;
  expect(await page.locator(".timeline").innerText()).toMatch(record);
  expect(await page.locator(".timeline a").count()).toBe(0);

  await guard.land(pull);
  await page.getByText("Landed as").first().waitFor();
  // Another process has a clone of its own, without the merged tree.
  await guard.parts.caches.get((await guard.card(pull)).repositoryId).clone.discard();
  await page.reload();
  await showsItsLines();
  expect(await violationsOn(page)).toEqual([]);
  await press(page, "Audit log");
  expect(await page.locator("table").innerText()).toMatch(record);
  expect(guard.errors()).toEqual([]);
});

test("a blocked card's page has one state, every obstacle, and links to CI", LONG, async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ forbidden: "a\n" });
  const reason = "<b>No</b>: see https://example.com/rules";
  const lift = sandbox.refusePushes(repo.name, { ref: "refs/heads/main", reason, holdingPath: "forbidden" });
  await guard.land(pull);
  await pull.label("guard:hold");
  await pull.setDraft(true);
  await guard.settle();
  const page = await signedInAt(guard, pull);

  expect(await textsOf(page, "#about .badge")).toEqual(["blocked", "requested", "on hold", "draft"]);
  expect(await textsOf(page, "#about button")).toEqual(["Cancel the request", "Lift the hold", "Retry"]);
  expect(await textsOf(page, "#obstacles h3")).toEqual([
    "The push was refused",
    "Waiting while it is a draft",
    "Waiting until guard:hold is removed",
  ]);
  expect(await page.locator("#obstacles pre").innerText()).toContain(reason);
  expect(await page.locator("main").innerText()).not.toMatch(/\bclear\b/i);
  expect([await page.locator("#obstacles a").count(), await violationsOn(page)]).toEqual([0, []]);

  lift();
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  const test = async ({ file }) => (await file("forbidden")) === undefined;
  const ci = new ScriptedCi(repo, { test }, (branch) => branch.startsWith("integration-guard/"));
  await pull.setDraft(false);
  await press(page, "Lift the hold");
  await page.getByText("Waiting for CI on the merged commit").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await ci.settle(guard);
  await page.locator("#obstacles").getByText("CI failed on the merged commit").waitFor();

  expect(await textsOf(page, "#about :is(.badge, .primary)")).toEqual(["Retry", "blocked", "requested"]);
  const failed = ci.runs.filter(({ conclusion }) => conclusion === "failure").map(({ url }) => url);
  for (const part of ["#obstacles", ".timeline"]) {
    const links = await page.locator(part).getByRole("link", { name: "test" }).all();
    expect(await Promise.all(links.map((link) => link.getAttribute("href")))).toEqual(failed);
  }
  expect(await page.locator("#obstacles, #verdict").allInnerTexts()).not.toContainEqual(
    expect.stringMatching(/\bclear\b|http:/i),
  );
  expect(await violationsOn(page)).toEqual([]);

  await pull.update({ state: "closed" });
  await page.locator("#about").getByText("closed").waitFor();
  expect([await textsOf(page, "#about button, #obstacles li"), await violationsOn(page)]).toEqual([[], []]);
  expect(guard.errors()).toEqual([]);
});
