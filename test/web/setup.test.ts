import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startService } from "../../src/service.js";
import { analyst } from "../support/analyst.js";
import { scene } from "../support/story.js";
import { Visitor } from "./visitor.js";

const valueIn = (page: string, name: string) =>
  new RegExp(`name="${name}" value="([^"]*)"`).exec(page)[1].replaceAll("&quot;", '"').replaceAll("&#39;", "'");

scene(
  "set-up loses no credentials to a second tab, a failed write or a second process",
  async ({ sandbox, folder }) => {
    const own = { GUARD_DATA_DIR: folder, HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "silent" };
    async function begin() {
      const service = await startService({ GITHUB_API_URL: sandbox.apiUrl, ...own }, { analyst });
      onTestFinished(() => service.close());
      const [visitor, link] = [new Visitor(service.url), /http:\S+/.exec(service.advice)[0]];
      await visitor.get(link);
      visitor.csrf = valueIn((await visitor.get("/setup")).text, "csrf");
      return { service, visitor, link };
    }
    const [{ service, visitor, link }, rival] = [await begin(), await begin()];
    const headers = { "x-forwarded-proto": "https", "x-forwarded-host": "guard.example.com" };
    const proxied = await (await visitor.request("GET", "/setup", { headers })).text();
    expect(valueIn(proxied, "publicUrl")).toBe("https://guard.example.com");

    const plan = { name: "Guard", publicUrl: service.url };
    const confirm = async (who: Visitor) => who.get((await who.post("/setup", plan)).location);
    const { text } = await confirm(visitor);
    const body = new URLSearchParams({ manifest: valueIn(text, "manifest"), confirmed: "yes" });
    const created = await fetch(/action="(http[^"]+)"/.exec(text)[1], { method: "POST", body, redirect: "manual" });
    const back = created.headers.get("location");
    await visitor.get(link);
    expect((await confirm(visitor)).status).toBe(200);
    expect((await new Visitor(service.url).get(back)).status).toBe(403);

    const draft = join(folder, "app.json.new");
    await mkdir(draft);
    expect((await visitor.get(back)).text).toContain("The credentials are not stored yet");
    await rm(draft, { recursive: true });
    await writeFile(draft, "", { mode: 0o644 });
    for (const { text } of await Promise.all([visitor.get(back), visitor.get(back)]))
      expect(text).toContain("The App exists");
    expect((await stat(join(folder, "app.json"))).mode & 0o777).toBe(0o600);
    expect((await visitor.get(link)).status).toBe(404);
    expect((await confirm(rival.visitor)).text).toContain("holds an App by now");
  },
);
