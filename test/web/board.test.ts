import { expect } from "vitest";
import { newCard } from "../../src/model/card.js";
import { createCard } from "../../src/store/cards.js";
import { changed, factsOf } from "../model/cards.js";
import { apiOf } from "../support/api.js";
import { test } from "../support/story.js";
import { hasNoBrowser, outOfKeyboardsReach, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();
const LONG = { timeout: 300_000, skip: hasNoBrowser };
const PHONE = { width: 390, height: 844 };

test("the board shows what was asked of each card, and is filtered while it moves", LONG, async ({ repo, guard }) => {
  const page = await newPage();
  const board = `${guard.url}/repos/acme/app`;
  const numbers = () =>
    page
      .locator(".tile .number")
      .allInnerTexts()
      .then((all) => all.map((one) => one.trim()).sort());
  const marksOn = (pull: number) =>
    page
      .locator(".tile", { has: page.locator("h3", { hasText: `#${pull} ` }) })
      .locator(".badge")
      .allInnerTexts();
  await page.goto(board);
  await signIn(page);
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
  expect([await marksOn(1), await marksOn(2), await marksOn(3), await marksOn(4)]).toEqual([
    ["requested", "on hold"],
    ["requested", "on hold", "draft"],
    ["requested", "on hold", "stacked on #2"],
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

  await page.goto(`${board}?agent=planner`);
  expect(await page.locator(".tile h3").allInnerTexts()).toEqual(["planned"]);
  await apiOf(guard)("POST", "/declarations", { branch: "rival", agent: "Rival", files: "docs/a.md" });
  await page.locator(".tile").getByText("1 overlap").waitFor();
  await page.locator("#overlaps").getByText("rival").waitFor();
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
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(`${guard.url}/repos/acme/app`);
  await signIn(page);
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
