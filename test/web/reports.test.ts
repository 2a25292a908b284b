// The queue, the insights and the audit log, in a browser.
import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { deleteOld } from "../../src/store/retention.js";
import { apiOf } from "../support/api.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";
import { hasNoBrowser, outOfKeyboardsReach, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();
const IN_BROWSER = { skip: hasNoBrowser };
const textsOf = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

test(
  "the queue follows a train as it moves, and the insights count what became of it",
  IN_BROWSER,
  async ({ repo, guard }) => {
    await repo.pushToMain({ [SETTINGS]: "test_merge: true\nchecks.required: []\n", ".gitignore": "dist\n" });
    const first = await repo.openPull({ ".gitignore": "dist\na\n", "notes.txt": ["line 1.", "one"] });
    const settled = await repo.openPull({ ".gitignore": "dist\nb\n" }, { title: "<b>Ignore b</b>" });
    const broken = await repo.openPull({ broken: "yes\n" });
    const held = await repo.openPull({ "held.txt": "later\n" });
    const rival = await repo.openPull({ "notes.txt": ["line 1.", "uno"] });
    let flakes = 1;
    const isSound = async ({ file }) => !(await file("broken")) && !((await file("held.txt")) && flakes-- > 0);
    const ci = new ScriptedCi(repo, { test: isSound }, (branch) => branch.startsWith("integration-guard/"));
    const page = await newPage();
    await page.goto(`${guard.url}/repos/acme/app/insights`);
    await signIn(page);
    expect(await page.getByLabel("From request to done", { exact: true }).innerText()).toContain("None");
    expect(await violationsOn(page)).toEqual([]);
    await press(page, "Queue");
    await page.getByText("No card is ready to land.").waitFor();
    await page.evaluate("window.isSamePage = true");

    await held.label("guard:hold");
    for (const pull of [first, settled, broken, held]) await guard.land(pull);
    await page.getByText("Asked to land, and not in line yet").waitFor();
    expect(await textsOf(page.locator(".line > li"))).toEqual([
      "1 #1 Do task-1 In runs 1, 2 and 3",
      "2 #2 <b>Ignore b</b> In runs 2 and 3",
      "3 #3 Do task-3 In run 3",
      expect.stringMatching(/^#4 Do task-4 .*hold/i),
    ]);
    await ci.start();
    expect(await textsOf(page.locator(".runs > li").last())).toEqual([expect.stringContaining("Holds #1, #2 and #3")]);
    expect(await page.getByRole("link", { name: "Open CI for run 3" }).getAttribute("href")).toContain(
      `/acme/app/commit/${ci.runs[2].sha}/checks`,
    );

    await guard.wait(100);
    await ci.finish();
    await guard.wait(20);
    await expect
      .poll(() => textsOf(page.locator("ol.line > li")))
      .toEqual([expect.stringMatching(/^1 #3 Do task-3 suspect In run 1 in about \d+ min$/)]);
    expect(await page.evaluate("window.isSamePage")).toBe(true);
    expect([...(await violationsOn(page)), ...(await outOfKeyboardsReach(page))]).toEqual([]);

    await ci.settle(guard);
    await held.unlabel("guard:hold");
    await ci.settle(guard);
    await rival.update({ state: "closed" });
    expect(await repo.landed()).toEqual([1, 2, 4]);
    const { insights } = await apiOf(guard)("GET", "/insights?period=day");
    expect(insights).toMatchObject({
      total: { landings: 3, blockedCards: 2, conflictsSettled: 1, runs: ci.runs.length },
      blocks: ["tests-failed", "text-conflict"].map((name) => ({ name, count: 1 })),
      flakes: [{ name: "test", count: 1 }],
      collisions: [
        { name: "notes.txt", count: 2 },
        { name: ".gitignore", count: 1 },
      ],
    });
    expect(insights.total.medianSeconds).toBeGreaterThanOrEqual(100);
    expect(insights.total.runsPerLanding).toBeCloseTo(ci.runs.length / 3);
    expect((await apiOf(guard)("GET", "/insights?period=year")).status).toBe(422);

    const { store } = guard.parts;
    const { repositoryId } = await guard.card(first);
    await store.transaction((tx) => deleteOld(tx, repositoryId, { records: new Date("2999"), history: new Date(0) }));
    await store.db.card.deleteMany({ where: { state: "done" } });
    await press(page, "Insights");
    await press(page, "Month");
    const landings = page.getByRole("region", { name: "Landings" });
    await landings.getByText("As a table").click();
    expect(await textsOf(landings.locator("tbody tr"))).toHaveLength(30);
    expect((await textsOf(landings.locator("td"))).reduce((sum, count) => sum + Number(count), 0)).toBe(3);
    expect(await landings.locator("svg .ct-bar").count()).toBe(30);
    expect(await textsOf(page.getByRole("region", { name: "Flaky checks" }).locator("tbody tr"))).toEqual(["test 1"]);
    expect([...(await violationsOn(page)), ...(await outOfKeyboardsReach(page))]).toEqual([]);
    expect(guard.errors()).toEqual([]);
  },
);

test("the audit log names who acted on GitHub, and its export is plain text", IN_BROWSER, async ({ repo, guard }) => {
  const writer = await repo.addPerson("writer", "push");
  const pulls = [];
  for (const name of ["a", "b", "c"]) pulls.push(await repo.openPull({ [name]: "text\n" }));
  const [labelled, merged, pushed] = pulls;
  const setting = await repo.openPull({ [SETTINGS]: "strategy: squash\n" });
  const dropped = await repo.openPull({ d: "text\n" }, { draft: true });

  await labelled.label("guard:hold", writer);
  await labelled.label("guard:ready");
  await labelled.unlabel("guard:ready", writer);
  await labelled.unlabel("guard:hold");
  await dropped.label("guard:ready");
  await dropped.update({ state: "closed" });
  await repo.pushRef(`${pushed.head}:refs/heads/main`, writer);
  await repo.as(writer).pulls.merge({ ...repo.address, pull_number: merged.number, merge_method: "squash" });
  await setting.label("guard:ready", writer);
  await repo.pushToMain({ [SETTINGS]: "strategy: merge\n" });
  await labelled.say('/guard pause =Café "fermé", 10 €');
  await guard.settle();

  const page = await newPage();
  await page.goto(`${guard.url}/repos/acme/app/audit`);
  await signIn(page);
  const rows = (await textsOf(page.locator("tbody tr"))).map((row) => /UTC (.+? [a-z]+( #\d)?) /.exec(row)[1]);
  expect(rows.sort()).toEqual(
    [
      ...["writer held #1", "admin requested #1", "writer cancelled #1", "admin unheld #1"],
      ...["writer landed #3", "writer landed #2", "writer requested #4", "The Guard landed #4"],
      ...["admin requested #5", "The Guard lapsed #5", "writer settings", "admin settings", "admin paused"],
    ].sort(),
  );

  const download = page.waitForEvent("download");
  await press(page, "Export CSV");
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toMatch(/^\uFEFFid,at,/);
  expect(csv).toContain('"Landing was paused: =Café ""fermé"", 10 €"\r\n');
  expect(csv).not.toContain("`");
});
