import { expect } from "vitest";
import { apiOf } from "../support/api.js";
import { test } from "../support/story.js";
import { hasNoBrowser, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();

test("the settings page keeps what it shows, refuses what is ambiguous, and asks before it drops a target", {
  timeout: 300_000,
  skip: hasNoBrowser,
}, async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await guard.land(pull);
  const api = apiOf(guard);
  const values = {
    "checks.required": [],
    "agents.branches": [],
    "agents.accounts": ["AUTO"],
    ignore: ["[slug]", "a, b", "**/*.{png,svg}"],
    "rules.text-conflict": "block",
  };
  await api("PUT", "/settings", { version: 0, values });
  const page = await newPage();
  const field = (key: string) => page.getByLabel(key, { exact: true });
  const shows = (text: string) => page.getByText(text).first().waitFor();
  await page.goto(`${guard.url}/repos/acme/app/settings`);
  await signIn(page);

  expect(await field("checks.required").inputValue()).toBe("[]");
  await field("strategy").selectOption("squash");
  await press(page, "Save");
  await shows("Saved, and in force.");
  expect((await api("GET", "/settings")).values).toEqual({ ...values, strategy: "squash" });

  await field("checks.required").fill("build, test");
  await field("ignore").fill("dist\n./");
  await press(page, "Save");
  await shows("Write a list as [a, b] or with one entry on each line");
  await shows("An entry names the whole repository");
  expect([await field("ignore").inputValue(), await violationsOn(page)]).toEqual(["dist\n./", []]);
  expect(await page.locator(".setting:has(.badge:text-is('not saved')) label").allInnerTexts()).toEqual([
    "checks.required",
    "ignore",
  ]);

  await field("checks.required").fill('test (20, ubuntu)\n"Build, then test"');
  await field("ignore").fill("./dist");
  await field("targets").fill("mian");
  await press(page, "Save");
  await shows("Nothing is saved yet.");
  expect(await page.getByRole("alert").innerText()).toMatch(
    /no branch mian.*main would no longer be guarded.*withdraws 1 request to land: #1/s,
  );
  expect(await violationsOn(page)).toEqual([]);
  // The confirmation was for another list.
  await field("targets").fill("[]");
  await press(page, "Save anyway");
  await shows("No branch would be guarded.");
  expect(await api("PUT", "/settings", { version: 2, values: { targets: "Main" } })).toMatchObject({
    status: 409,
    error: expect.stringContaining("There is no branch `Main`"),
  });
  await guard.settle();
  expect((await guard.card(pull)).request).not.toBeNull();

  await press(page, "Save anyway");
  await shows("Saved, and in force.");
  expect((await api("GET", "/settings")).settings).toMatchObject({
    targets: [],
    checks: { required: ["test (20, ubuntu)", "Build, then test"] },
    ignore: ["dist"],
  });
  await press(page, "Doctor");
  await shows("No branch is guarded");
  expect([await page.locator("h1").innerText(), await violationsOn(page)]).toEqual(["Something needs mending", []]);

  await api("PUT", "/settings", { version: 3, values: { targets: "mian" } });
  await page.reload();
  expect(await page.locator("main").innerText()).toMatch(/Something needs mending.*There is no branch mian/s);
  await api("PUT", "/settings", { version: 4, values: {} });
  expect(await api("PUT", "/settings", { version: 5, values: { targets: "next" }, confirm: true })).toMatchObject({
    values: { targets: ["next"] },
  });
  expect(guard.errors()).toEqual([]);
});
