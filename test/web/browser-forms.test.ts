// Forms in a real browser, when something gets in their way.
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { diagnose } from "../../src/github/doctor/diagnose.js";
import { parseEnvironment } from "../../src/model/environment.js";
import { startService } from "../../src/service.js";
import { analyst } from "../support/analyst.js";
import { apiOf } from "../support/api.js";
import { passTime } from "../support/clock.js";
import { isGuard } from "../support/requests.js";
import { RunningGuard } from "../support/running-guard.js";
import { scene, test } from "../support/story.js";
import { project } from "../support/typescript.js";
import { hasNoBrowser, press, signIn, useBrowser, violationsOn } from "./browser.js";
import { Visitor } from "./visitor.js";

const newPage = useBrowser();
const LONG = { timeout: 300_000, skip: hasNoBrowser };
const BOARD = "/repos/acme/app";
const badGateway = () => new Response("<html>Bad gateway</html>", { status: 502 });

/** A pull request that one finding blocks, which can be accepted. */
async function blockedPull(repo, guard) {
  await repo.pushToMain({ "data.json": '{\n"a": 1,\n"m": 1,\n"n": 1,\n"z": 1\n}\n' });
  const pull = await repo.openPull({ "data.json": ['"z": 1', '"z": 1,\n"port": 2'] });
  await repo.pushToMain({ "data.json": ['"a": 1,', '"port": 1,\n"a": 1,'] });
  await guard.settle();
  return pull;
}

const audited = async (guard) => (await apiOf(guard)("GET", "/audit")).entries.map(({ kind }) => kind).reverse();
const EACH_ONCE = ["settings", "paused", "resumed", "held", "unheld", "requested", "cancelled", "retried", "requested"];

test(
  "with no script, a form that is sent twice at once and then once more makes one change",
  LONG,
  async ({ repo, guard }) => {
    const pull = await blockedPull(repo, guard);
    const page = await newPage({ javaScriptEnabled: false });
    const statuses = new Set<number>();
    await page.route("**/repos/**", async (route) => {
      if (route.request().method() === "POST") {
        const send = async () => statuses.add((await route.fetch({ maxRedirects: 0 })).status());
        await Promise.all([send(), send()]);
        await guard.settle();
      }
      await route.continue();
    });
    async function pressOn(path: string, name: string, fill = async () => {}) {
      await page.goto(guard.url + path);
      await fill();
      await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
      expect(await page.locator("h1").innerText(), name).toMatch(/^(Settings|Board|#1 )/);
      await guard.settle();
    }
    await page.goto(guard.url);
    await signIn(page);

    await pressOn(`${BOARD}/settings`, "Save", () =>
      page.getByLabel("strategy", { exact: true }).selectOption("squash"),
    );
    await pressOn(BOARD, "Pause", async () => {
      await page.getByText("Pause landing").click();
      await page.getByLabel("Why").fill("A release");
    });
    await pressOn(BOARD, "Resume landing");
    for (const name of ["Hold", "Lift the hold", "Land", "Cancel the request", "Retry", "Land"])
      await pressOn(`${BOARD}/cards/1`, name);
    await pressOn(`${BOARD}/cards/1`, "Accept", () => page.getByLabel("Say why").fill("The last one wins"));

    expect([...statuses]).toEqual([303]);
    expect(await audited(guard)).toEqual([...EACH_ONCE, "accepted", "landed"]);
    const { data: comments } = await repo.as().issues.listComments({ ...repo.address, issue_number: pull.number });
    expect(comments.filter(({ body }) => body === "/guard cancel")).toHaveLength(1);
    expect(guard.errors()).toEqual([]);
  },
);

test("two processes that each get one of the clicks make one change", async ({ repo, guard, sandbox, folder }) => {
  const pull = await blockedPull(repo, guard);
  const other = new RunningGuard(sandbox, `${folder}/other`, guard.store);
  await other.start();
  onTestFinished(() => other.stop());
  sandbox.takeTurns(undefined);
  const admin = await Visitor.signIn(guard.url, "admin");
  const [{ id: finding }] = (await guard.card(pull)).verdict.findings;
  const fields = { head: pull.head, target: "main", finding, reason: "Meant", version: 0, strategy: "squash" };

  const onCard = ["hold", "unhold", "land", "cancel", "retry", "land", "accept"].map((verb) => `cards/1/${verb}`);
  for (const action of ["settings", "pause", "resume", ...onCard]) {
    const replies = await Promise.all([guard, other].map(({ url }) => admin.post(`${url}${BOARD}/${action}`, fields)));
    expect(
      replies.map(({ status }) => status),
      action,
    ).toEqual([303, 303]);
    for (const each of [other, guard, other]) await each.settle();
  }
  expect(await audited(guard)).toEqual([...EACH_ONCE, "accepted", "landed"]);
  await other.stop();
});

test("what is typed outlasts the end of a sign-in, and a live update", LONG, async ({ repo, guard }) => {
  await repo.pushToMain(project({ "users.ts": "export function createUser(name: string) {}\n" }));
  const pull = await repo.openPull({ "signup.ts": 'import { createUser } from "./users";\ncreateUser("guest");\n' });
  await repo.pushToMain({ "users.ts": ["name: string", "name: string, role: string"] });
  await guard.settle();
  const page = await newPage();
  const shows = (text: string) => page.getByText(text).first().waitFor();
  const saved = async () => (await apiOf(guard)("GET", "/settings")).values;
  const ignore = page.getByLabel("ignore", { exact: true });
  await page.goto(`${guard.url}/repos/acme/app/settings`);
  await signIn(page);

  await ignore.fill("dist\nvendor/<b>");
  await page.getByLabel("Why").fill("Générés");
  await page.context().clearCookies();
  await press(page, "Save");
  await shows("What you typed is kept");
  expect(await violationsOn(page)).toEqual([]);
  await signIn(page);
  expect([await ignore.inputValue(), await page.getByLabel("Why").inputValue()]).toEqual([
    "dist\nvendor/<b>",
    "Générés",
  ]);
  expect([await saved(), await violationsOn(page)]).toEqual([{}, []]);
  await page.getByRole("button", { name: "Save" }).dblclick();
  await shows("Saved, and in force.");
  expect([await saved(), await audited(guard)]).toEqual([{ ignore: ["dist", "vendor/<b>"] }, ["settings"]]);

  const tooLongForACookie = Array.from({ length: 400 }, (_, index) => `folder-${index}`);
  await ignore.fill(tooLongForACookie.join("\n"));
  await page.context().clearCookies();
  await press(page, "Save");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), press(page, "Sign in with GitHub")]);
  await press(tab, "admin");
  await tab.getByRole("button", { name: "Sign out" }).waitFor();
  await tab.close();
  await press(page, "Save");
  await shows("not from this sign-in");
  await press(page, "Save");
  await shows("Saved, and in force.");
  expect(await saved()).toEqual({ ignore: tooLongForACookie });

  await page.goto(`${guard.url}/repos/acme/app/cards/1`);
  const reason = page.getByLabel("Say why");
  const firstId = await reason.getAttribute("id");
  await reason.fill("The next");
  // While the finding is away, the person types on.
  await repo.pushToMain({ "users.ts": [", role: string", ""] });
  await shows("Your text is kept here");
  await page.keyboard.type(" card");
  expect(await violationsOn(page)).toEqual([]);
  await repo.pushToMain({ "users.ts": ["name: string", "name: string, role: string"] });
  await reason.waitFor();
  await page.keyboard.type(" mends");
  await pull.push({ "signup.ts": null, "join.ts": 'import { createUser } from "./users";\ncreateUser("guest");\n' });
  await expect.poll(() => reason.getAttribute("id"), { timeout: 60_000 }).not.toBe(firstId);
  await page.keyboard.type(" it");
  expect(await reason.inputValue()).toBe("The next card mends it");
  expect(await page.getByText("Your text is kept here").count()).toBe(0);

  // With no script to follow it, the form names a finding that has gone.
  await page.locator("[name=finding]").evaluate((input) => input.setAttribute("value", "gone"));
  await press(page, "Accept");
  await shows("That finding has changed or gone");
  expect(await page.getByLabel("Why").inputValue()).toBe("The next card mends it");
  expect(guard.errors()).toEqual([]);
});

scene("set-up keeps what is typed over Back and reload, and ends once", LONG, async ({ sandbox, folder }) => {
  const own = { GUARD_DATA_DIR: join(folder, "data"), HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "silent" };
  const service = await startService({ GITHUB_API_URL: sandbox.apiUrl, ...own }, { analyst });
  onTestFinished(() => service.close());
  const link = /http:\S+/.exec(service.advice)[0];
  const typed = (on) => Promise.all(["Name", "Organisation"].map((label) => on.getByLabel(label).inputValue()));

  const plain = await newPage({ javaScriptEnabled: false });
  await plain.goto(link);
  await plain.getByLabel("Name").fill("Our Guard");
  await plain.getByLabel("Organisation").fill("not a login");
  await press(plain, "Continue");
  await plain.locator(".problem").waitFor();
  await plain.reload();
  expect(await typed(plain)).toEqual(["Our Guard", "not a login"]);
  await plain.getByLabel("Organisation").fill("");
  await press(plain, "Continue");
  await press(plain, "Create it on GitHub");
  await plain.getByRole("button", { name: "Create GitHub App" }).waitFor();
  await plain.goBack();
  await plain.reload();
  await press(plain, "Back");
  expect(await typed(plain)).toEqual(["Our Guard", ""]);

  const page = await newPage();
  const complaints: string[] = [];
  const inspect = async (text: string) => {
    await page.getByText(text).first().waitFor();
    complaints.push(...(await violationsOn(page)));
  };
  await page.goto(`${link}x`);
  await inspect("That is not the token");
  await page.goto(link);
  await page.getByLabel("Name").fill("Half typed");
  await page.reload();
  expect(await typed(page)).toEqual(["Half typed", ""]);
  await inspect("Name your GitHub App");
  await page.goto(`${service.url}/setup/created?state=forged`);
  await inspect("was not begun since");
  await press(page, "Go to the start");
  await press(page, "Continue");
  await inspect("Half typed");
  await page.goBack();
  expect(await typed(page)).toEqual(["Half typed", ""]);
  await page.goForward();
  await press(page, "Create it on GitHub");
  await press(page, "Create GitHub App");
  await inspect("The App exists");
  await page.reload();
  await inspect("Sign in with GitHub");
  expect(complaints).toEqual([]);
});

test(
  "while GitHub fails, each page says what became of the request, and signing out works",
  LONG,
  async ({ repo, guard, sandbox, folder }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
    await guard.settle();
    const page = await newPage();
    const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();
    const failOnce = (end: string) =>
      void sandbox.intercept(({ login, path }) => login === "admin" && path.endsWith(end), badGateway);
    const isRequested = async () => (await guard.card(pull)).request !== null;
    await page.goto(`${guard.url}/repos/acme/app/cards/1`);
    await signIn(page);

    failOnce("/user");
    await press(page, "Land");
    await shows("GitHub failed: it answered 502. Nothing was changed.");
    expect([await isRequested(), await violationsOn(page)]).toEqual([false, []]);

    let mend = sandbox.interceptAll(isGuard, badGateway);
    await press(page, "Land");
    await shows("What you asked for is stored");
    expect([await isRequested(), await violationsOn(page)]).toEqual([false, []]);
    await press(page, "Doctor");
    await shows("so the rest was not examined: it answered 502");
    expect(await violationsOn(page)).toEqual([]);
    const env = parseEnvironment({ ...sandbox.env, GUARD_DATA_DIR: `${folder}/none` });
    expect((await diagnose(env, repo.name)).remarks.at(-1)).toMatchObject({ topic: "github", status: "fail" });
    expect(await apiOf(guard)("POST", "/cards/land", { branch: pull.branch, head: pull.head })).toMatchObject({
      status: 503,
      error: expect.stringContaining("safe to send again"),
    });
    await page.goBack();
    await shows("What you asked for is stored");
    mend();
    await guard.wait(120);
    await page.getByRole("button", { name: "Cancel the request" }).waitFor();
    await page.getByText("What you asked for is stored").waitFor({ state: "detached" });

    failOnce("/comments");
    await press(page, "Cancel the request");
    await page.getByRole("button", { name: "Land", exact: true }).waitFor();
    expect(await isRequested()).toBe(false);

    failOnce("/labels");
    await press(page, "Hold");
    await shows("It may have made the change all the same");
    await press(page, "Hold");
    // The answer came before the second half of a double click, which falls on the opposite button.
    const lift = page.getByRole("button", { name: "Lift the hold" });
    await lift.waitFor();
    await page.waitForLoadState();
    await page.evaluate('addEventListener("click", (event) => { isIgnored = event.defaultPrevented; })');
    await lift.hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await page.evaluate("isIgnored")).toBe(true);

    await guard.settle();
    mend = sandbox.interceptAll(() => true, badGateway);
    passTime(61);
    for (const path of ["/", "/repos/acme/app", "/api/v1/repos/acme/app/audit.csv", "/repos/acme/app/doctor"]) {
      expect((await page.goto(guard.url + path)).status(), path).toBe(503);
      await shows("GitHub failed: it answered 502. Try again in a moment.");
    }
    expect(await violationsOn(page)).toEqual([]);
    await press(page, "Sign out");
    await page.getByRole("link", { name: "Sign in with GitHub" }).waitFor();
    expect(await page.context().cookies()).toEqual([]);

    mend();
    void sandbox.intercept(({ path }) => path.endsWith("/access_token"), badGateway);
    await press(page, "Sign in with GitHub");
    await press(page, "admin");
    await shows("GitHub failed");
    expect(await violationsOn(page)).toEqual([]);
    await signIn(page);
  },
);

test("an error page leads back, and an address survives sign-in, an export's too", LONG, async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await guard.settle();
  const board = guard.url + BOARD;
  const page = await newPage({ viewport: { width: 390, height: 844 } });
  // So that the page stays as it was shown.
  await page.route("**/events", (route) => route.abort());
  async function expectWayBack(title: string, link: string, address: string, hasTabs: boolean) {
    await page.getByRole("heading", { name: title }).waitFor();
    expect([await page.getByRole("navigation").isVisible(), await violationsOn(page)]).toEqual([hasTabs, []]);
    await press(page, link);
    await page.waitForURL(address);
  }

  for (const address of ["?state=working&q=a%26b", "/insights?period=month", "/cards/1?from=mail&q=a%26b"]) {
    await page.context().clearCookies();
    await page.goto(board + address);
    await signIn(page);
    expect(page.url()).toBe(board + address);
  }
  const rows = await page
    .getByRole("navigation")
    .getByRole("link")
    .evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
  expect([rows.length, new Set(rows).size]).toEqual([6, 1]);
  await pull.push({ "a.txt": "b\n" });
  await guard.settle();
  await press(page, "Land");
  await expectWayBack("That does not fit any more", "Go back", `${board}/cards/1?from=mail&q=a%26b`, true);
  await page.goto(`${board}/cards/99`);
  await expectWayBack("Not found", "Go back", board, true);
  await page.goto(`${guard.url}/api/v1/repos/acme/other/audit.csv`);
  await expectWayBack("Not found", "Go to the start", `${guard.url}/`, false);
  await page.goto(`${board}/settings`);
  await page
    .getByLabel("ignore", { exact: true })
    .evaluate((field) => Object.assign(field, { hidden: true, value: "a".repeat(1.1e6) }));
  await press(page, "Save");
  await expectWayBack("That cannot be done", "Go back", `${board}/settings`, false);

  for (const [tab, button, file] of [
    ["audit", "Export CSV", "audit.csv"],
    ["settings", "Export YAML", "integration-guard.yml"],
  ]) {
    await page.goto(`${board}/${tab}`);
    await page.context().clearCookies();
    await press(page, button);
    const [download] = await Promise.all([page.waitForEvent("download"), signIn(page)]);
    expect([download.suggestedFilename(), new URL(page.url()).pathname]).toEqual([file, `/repos/acme/app/${tab}`]);
  }
  const program = await fetch(`${guard.url}/api/v1/repos/acme/app/audit.csv`);
  expect([program.status, await program.json()]).toEqual([401, { error: expect.stringContaining("Bearer") }]);

  const admin = await Visitor.signIn(guard.url, "admin");
  const foreign = { body: "reason=Planted", headers: { origin: "https://other.test" } };
  for (const visitor of [admin, new Visitor(guard.url)]) {
    const reply = await visitor.request("POST", `${board}/pause`, foreign);
    expect([reply.headers.getSetCookie(), await reply.text()]).toEqual([[], expect.not.stringContaining("Planted")]);
  }
  expect(guard.errors()).toEqual([]);
});
