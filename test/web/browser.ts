import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM_PATH ?? onPath.find(existsSync);

/** CI skips nothing: with no browser there, the tests fail. */
export const hasNoBrowser = executablePath === undefined && !process.env.CI;
if (hasNoBrowser) console.warn("Skipping the browser tests: put chromium on PATH, or set CHROMIUM_PATH.");

/** One browser for a test file. Each page that it opens has its own cookies. */
export function useBrowser() {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (options: BrowserContextOptions = {}) => {
    browser ??= chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
    const context = await (await browser).newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(60_000);
    // A page also refreshes once a minute, which would hide a live update that never came.
    await context.addInitScript("window.setInterval = () => 0");
    return context.newPage();
  };
}

export function press(page: Page, name: string) {
  return page
    .getByRole("button", { name, exact: true })
    .or(page.getByRole("link", { name, exact: true }))
    .first()
    .click();
}

export async function signIn(page: Page, login = "admin") {
  await press(page, "Sign in with GitHub");
  await press(page, login);
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** What axe finds on the page, by day and by night. */
export async function violationsOn(page: Page) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  const found: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const options = colorScheme === "dark" ? '{ runOnly: ["color-contrast"] }' : "{}";
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
    found.push(...violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`));
  }
  return found;
}

/** The controls in sight that pressing Tab never reaches. */
export async function outOfKeyboardsReach(page: Page) {
  const count = await page.evaluate(`
    controls = new Set([...document.querySelectorAll("a, button, input, select, textarea, summary")]
      .filter((control) => control.checkVisibility() && !control.disabled));
    document.addEventListener("focusin", ({ target }) => controls.delete(target));
    controls.size`);
  for (let presses = 0; presses <= Number(count) + 1; presses++) await page.keyboard.press("Tab");
  const missed = await page.evaluate(`
    document.activeElement.blur();
    [...controls].every((control) => control.isConnected) && [...controls].map((control) => control.outerHTML)`);
  // A live update may have replaced controls during the walk, and then the new ones have to be walked.
  return missed || outOfKeyboardsReach(page);
}
