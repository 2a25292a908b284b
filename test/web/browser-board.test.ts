import type { BrowserContextOptions, Page } from "playwright-core";
import { expect } from "vitest";
import { newCard } from "../../src/model/card.js";
import { createCard } from "../../src/store/cards.js";
import { changed, factsOf } from "../model/cards.js";
import { apiOf } from "../support/api.js";
import type { RunningGuard } from "../support/running-guard.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";
import { project } from "../support/typescript.js";
import { lines } from "../support/work-tree.js";
import { hasNoBrowser, outOfKeyboardsReach, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();
const LONG = { timeout: 300_000, skip: hasNoBrowser };
const PHONE = { width: 390, height: 844 };

async function signedInAt(guard: RunningGuard, path = "", options?: BrowserContextOptions) {
  const page = await newPage(options);
  await page.goto(`${guard.url}/repos/acme/app${path}`);
  await signIn(page);
  return page;
}

const textsOf = (page: Page, selector: string) => page.locator(selector).allTextContents();

test("the board shows what was asked of each card, and is filtered while it moves", LONG, async ({ repo, guard }) => {
  const page = await signedInAt(guard);
  const board = page.url();
  const numbers = async () => (await textsOf(page, ".tile .number")).map((text) => text.trim()).sort();
  const tile = (pull: number) => page.locator(".tile", { has: page.locator("h3", { hasText: `#${pull} ` }) });
  const marksOn = (pull: number) => tile(pull).locator(".badge, button").allInnerTexts();
  expect(await violationsOn(page)).toEqual([]);
  await page.goto("about:blank");

  const stuck = await repo.openPull({ "notes.txt": ["line 3.", "Mine."] }, { title: "Reword a note" });
  await repo.pushToMain({ "notes.txt": ["line 3.", "Theirs."] });
  const files = Array.from({ length: 210 }, (_, index) => [`data/${1000 + index}.txt`, "a\n"]);
  const draft = await repo.openPull({ ...Object.fromEntries(files), "src/Last.txt": "a\n" }, { draft: true });
  const stacked = await repo.openPull({ "b.txt": "b\n" }, { from: draft.branch, target: draft.branch });
  const free = await repo.openPull({ "src/free.txt": "c\n" }, { title: "Add <b>more</b>" });
  for (const pull of [stuck, draft, stacked]) await pull.label("guard:hold");
  await guard.land(stuck, draft, stacked);
  await apiOf(guard)("POST", "/declarations", { branch: "planned", agent: "Planner", files: "docs/**" });

  await page.goto(board);
  const buttons = ["Cancel the request", "Lift the hold"];
  expect([await marksOn(1), await marksOn(2), await marksOn(3), await marksOn(4)]).toEqual([
    ["requested", "on hold", ...buttons],
    ["requested", "on hold", "draft", ...buttons],
    ["requested", "on hold", "stacked on #2", ...buttons],
    [],
  ]);
  expect([...(await violationsOn(page)), ...(await outOfKeyboardsReach(page))]).toEqual([]);
  await page.setViewportSize(PHONE);
  await page.evaluate("scrollTo(0, 0)");
  const { y, height } = await page.locator(".tile", { hasText: "Reword a note" }).boundingBox();
  expect(y + height).toBeLessThan(PHONE.height);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);

  await page.getByLabel("Path").fill(" ./SRC/ ");
  await press(page, "Filter");
  await page.waitForURL(/path=/);
  expect(await numbers()).toEqual(["#2", "#3", "#4"]);
  expect(await page.locator("#queued").innerText()).toContain("src/Last.txt");
  expect(await violationsOn(page)).toEqual([]);

  await tile(3).getByRole("button", { name: "Lift the hold" }).click();
  await expect.poll(() => marksOn(3)).toEqual(["requested", "stacked on #2", "Cancel the request"]);
  expect([await stacked.labels(), await page.getByLabel("Path").inputValue()]).toEqual([["guard:ready"], "./SRC/"]);

  await guard.withLeaseTaken(free, async () => {
    await page.reload();
    expect(await page.locator("#landing").innerText()).toBe("");
    await page.getByLabel("Search").fill("half typ");
    await guard.land(free);
    await page.locator("#landing").getByText("landing now").waitFor();
    expect(await page.locator("main").innerText()).not.toMatch(/\blease|worker/);
  });
  await page.locator("#done").getByText("Add <b>more</b>").waitFor();
  await expect.poll(() => page.locator("#landing").innerText()).toBe("");
  await page.keyboard.type("ed");
  expect([await numbers(), await page.getByLabel("Search").inputValue()]).toEqual([["#2", "#3", "#4"], "half typed"]);

  expect(await tile(4).innerText()).toMatch(/landed\s\d+\s\w+\sago/);

  await page.goto(board);
  await page.getByLabel("State", { exact: true }).selectOption("Working");
  await page.getByLabel("Agent").fill("admin");
  await press(page, "Filter");
  await page.getByText("No card matches.").waitFor();
  await draft.unlabel("guard:ready");
  await tile(2).waitFor();
  expect([await numbers(), await textsOf(page, ".tile h3 + p")]).toEqual([["#2"], [expect.stringMatching(/^admin/)]]);
  expect(await marksOn(2)).toEqual(["on hold", "draft", "Lift the hold"]);

  await page.goto(`${board}?agent=planner`);
  expect(await page.locator(".tile h3").allInnerTexts()).toEqual(["planned"]);
  await apiOf(guard)("POST", "/declarations", { branch: "rival", agent: "Rival", files: "docs/a.md" });
  await page.locator(".tile").getByText("1 overlap").waitFor();
  await page.locator("#overlaps").getByText("rival").waitFor();
  for (const branch of ["planned", "rival"])
    await apiOf(guard)("POST", "/declarations", {
      branch,
      agent: branch === "rival" ? "Rival" : "Planner",
      symbols: "render",
    });
  await page.locator(".tile").getByText("1 collision").waitFor();
  await page.goto(`${board}?q=%2399`);
  expect([await page.getByText("No card matches.").count(), await violationsOn(page)]).toEqual([4, []]);
  await page.goto(`${board}?state=stuck`);
  expect(await page.getByRole("alert").innerText()).toContain("no state stuck");
  expect(guard.errors()).toEqual([]);
});

test("with no script, each column has its true count and leads to all its cards", LONG, async ({ repo, guard }) => {
  const first = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(first);
  const { repositoryId, landing, readAt } = await guard.card(first);
  await guard.parts.store.transaction(async (tx) => {
    for (let pull = 2; pull <= 62; pull++) {
      // The last landed two days ago, and has been commented on since.
      const at = pull === 62 ? readAt - 48 * 3_600_000 : readAt;
      const card = newCard(
        { id: `card-${pull}`, repositoryId, generation: 1 },
        factsOf(`task-${pull}`, { pull, readAt }),
      );
      await createCard(tx, changed(card, { kind: "landed", landing, verdict: null }, { kind: "closed", at }));
    }
  });
  const page = await signedInAt(guard, "", { javaScriptEnabled: false });
  expect(await page.locator("#done .count").innerText()).toBe("61");

  await page.getByLabel("Search").fill("TASK");
  await press(page, "Filter");
  await press(page, "See all 61 done");
  await page.getByText("1 to 48 of 61").waitFor();
  const seen = await page.locator(".tile .number").allInnerTexts();
  await press(page, "Next");
  await page.getByText("49 to 61 of 61").waitFor();
  seen.push(...(await page.locator(".tile .number").allInnerTexts()));
  expect([new Set(seen).size, new URL(page.url()).search]).toEqual([61, "?q=TASK&state=done&page=2"]);
});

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
  const page = await signedInAt(guard, `/cards/${pull.number}`);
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
  expect(await page.locator(".names", { hasText: "Files" }).locator("code").allInnerTexts()).toEqual([
    "<b>.json",
    "signup.ts",
  ]);
  expect(await page.locator(".moment").first().innerText()).toMatch(/^On the target as/);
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
  const page = await signedInAt(guard, `/cards/${pull.number}`);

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
