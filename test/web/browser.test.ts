import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startService } from "../../src/service.js";
import { analyst } from "../support/analyst.js";
import { Repo } from "../support/repo.js";
import { scene, test } from "../support/story.js";
import { project } from "../support/typescript.js";
import { lines, scratchFolder } from "../support/work-tree.js";
import { hasNoBrowser, outOfKeyboardsReach, press, signIn, useBrowser, violationsOn } from "./browser.js";

const newPage = useBrowser();
const LONG = { timeout: 300_000, skip: hasNoBrowser };

scene(
  "set-up leads from a bare start to a landing, with no script, no file edited and no webhook",
  LONG,
  async ({ sandbox, folder }) => {
    const repo = await Repo.create(sandbox, await scratchFolder(), { "a.txt": "a\n" }, { installed: false });
    const rules = [{ type: "required_linear_history" as const }];
    const conditions = { ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] } };
    await repo
      .as()
      .repos.createRepoRuleset({ ...repo.address, name: "Linear", enforcement: "active", conditions, rules });
    const own = { GUARD_DATA_DIR: join(folder, "data"), GUARD_SWEEP_SECONDS: "2", GUARD_WRITE_INTERVAL_MS: "0" };
    const env = { GITHUB_API_URL: sandbox.apiUrl, HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "silent", ...own };
    let service = await startService(env, { analyst });
    onTestFinished(() => service.close());
    const link = /http:\S+/.exec(service.advice)[0];
    const page = await newPage({ javaScriptEnabled: false });

    expect((await page.goto(`${link}x`)).status()).toBe(403);
    expect((await fetch(`${service.url}/setup`, { method: "POST" })).status).toBe(403);
    await page.goto(link);
    await page.getByLabel("address").fill("guard.example.com/path");
    await press(page, "Continue");
    expect(await page.locator(".problem").innerText()).toContain("http or https address");
    await page.getByLabel("address").fill(service.url);
    await page.getByLabel("Organisation").fill("@acme");
    await press(page, "Continue");
    expect(await page.getByRole("status").innerText()).toContain(`GitHub cannot reach ${service.url}`);
    expect((await page.request.get(`${service.url}/setup/created?code=x&state=forged`)).status()).toBe(403);
    await press(page, "Create it on GitHub");
    await press(page, "Create GitHub App");
    await press(page, "Choose repositories");
    await press(page, "acme/app");
    await signIn(page);

    expect(await page.locator("main").innerText()).toMatch(
      /Something needs mending.*would be refused.*strategy: squash/s,
    );
    await press(page, "Use these");
    await press(page, "Doctor");
    expect(await page.locator("h1").innerText()).toBe("This repository is guarded");
    const pull = await repo.openPull({ "b.txt": "b\n" });
    await expect.poll(() => pull.check(), { interval: 500 }).toBeDefined();
    await page.goto(
      (await repo.as().checks.get({ ...repo.address, check_run_id: (await pull.check()).id })).data.details_url,
    );
    await press(page, "Land");
    await expect.poll(() => pull.isMerged(), { interval: 500 }).toBe(true);

    expect((await stat(join(folder, "data/app.json"))).mode & 0o777).toBe(0o600);
    expect((await page.goto(link)).status()).toBe(404);
    await service.close();
    service = await startService(env, { analyst });
    expect([service.advice, (await fetch(`${service.url}/setup`)).status]).toEqual([undefined, 404]);
  },
);

test(
  "a person signs in, changes a setting, watches a card move, and accepts a finding",
  LONG,
  async ({ repo, guard }) => {
    await repo.pushToMain(
      project({ "users.ts": lines("export function createUser(name: string) {", "  return name;", "}") }),
    );
    const signature = await repo.openPull(
      { "users.ts": ["name: string", "name: string, role: string"] },
      { title: "Give users a role" },
    );
    const caller = await repo.openPull({
      "signup.ts": lines('import { createUser } from "./users";', 'createUser("guest");'),
      "users.ts": ["}\n", "}\n\nexport const guest = 1;\n"],
    });
    await guard.settle();
    const page = await newPage();
    const complaints: string[] = [];
    page.on("console", (message) => {
      const { url } = message.location();
      // The sandbox has no icon for its sign-in page.
      if (message.type() === "error" && url !== `${repo.sandbox.apiUrl}/favicon.ico`)
        complaints.push(`${url}: ${message.text()}`);
    });
    page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || complaints.push(request.url()));
    const inspect = async () => complaints.push(...(await violationsOn(page)), ...(await outOfKeyboardsReach(page)));

    await page.goto(`${guard.url}/repos/acme/app/settings`);
    await inspect();
    await signIn(page);
    await inspect();
    await page.getByLabel("strategy", { exact: true }).selectOption("squash");
    await page.getByLabel("Why").fill("One commit for each card");
    await press(page, "Save");
    await page.getByText("Saved, and in force.").waitFor();

    await press(page, "Board");
    await page.locator("#working").getByText("Give users a role").waitFor();
    await inspect();
    await page.evaluate("window.isSamePage = true");
    await guard.land(signature);
    await page.locator("#done").getByText("Give users a role").waitFor();
    await page.locator("#blocked").getByText("Do task-2").waitFor();
    expect(await page.evaluate("window.isSamePage")).toBe(true);
    expect(await repo.remote("log", "-1", "--format=%p %s", "main")).toMatch(/^\w+ Give users a role \(#1\)$/);

    await press(page, "Do task-2");
    await page.locator(".excerpt").first().waitFor();
    expect(await page.locator(".finding.bad .excerpt").allInnerTexts()).toEqual([
      expect.stringContaining('createUser("guest")'),
      expect.stringMatching(/#1.*role: string/s),
    ]);
    await inspect();
    await page.getByLabel("Intended? Say why").fill("The next card mends it");
    await guard.land(caller);
    await page.getByRole("button", { name: "Cancel the request" }).waitFor();
    await press(page, "Accept");
    await page.getByText("Landed as").first().waitFor();
    await guard.settle();
    expect(await repo.files()).toContain("signup.ts");

    await press(page, "Audit log");
    expect(await page.locator("table").innerText()).toMatch(
      /admin\s+accepted.*The next card mends it.*admin\s+settings.*One commit for each card/s,
    );
    for (const name of ["Audit log", "Doctor", "Integration Guard"]) {
      await press(page, name);
      await inspect();
    }
    expect(complaints).toEqual([]);
    expect(guard.errors()).toEqual([]);
  },
);
