import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { serviceEnv, startServiceProcess } from "../sandbox/service-process.js";
import { guards, scene } from "../support/story.js";

/** A PATH whose `git` notes its arguments and then runs the real one. */
async function watchedGit(folder: string) {
  const bin = join(folder, "bin");
  const record = join(folder, "git-calls.txt");
  const realGit = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  await mkdir(bin);
  await writeFile(join(bin, "git"), `#!/bin/sh\necho "$*" >> '${record}'\nexec '${realGit}' "$@"\n`, { mode: 0o755 });
  return { PATH: `${bin}:${process.env.PATH}`, calls: async () => (await readFile(record, "utf8")).split("\n") };
}

scene(
  "no push is forced, and no token reaches a log, a file or a process's arguments",
  async ({ sandbox, repo, folder }) => {
    const { PATH, calls } = await watchedGit(folder);
    const data = join(folder, "data");
    const service = await startServiceProcess({
      env: { ...(await serviceEnv(sandbox, data)), PATH, LOG_LEVEL: "trace" },
    });
    onTestFinished(() => service.kill("SIGKILL"));
    const pull = await repo.openPull({ "a.txt": "a\n" });
    // A server that repeats the credentials in its complaint.
    const complaint = () => `Bad token ${sandbox.tokens()[0]}\nAuthorization: Basic ${basic(sandbox.tokens()[0])}\n`;
    const complain = async () => new Response(complaint(), { status: 500, headers: { "content-type": "text/plain" } });
    const complaints = [guards.pushStart, guards.request("POST", /\/labels$/)].map((at) =>
      sandbox.intercept(at, complain),
    );

    await pull.label("guard:ready");
    await Promise.all(complaints);
    await expect.poll(() => pull.labels()).toEqual(["guard:landed"]);
    await service.kill();

    const pushes = (await calls()).filter((call) => call.startsWith("push "));
    expect(pushes).toHaveLength(2);
    for (const push of pushes) expect(push).toMatch(/^push --porcelain -- http:\S+ [0-9a-f]{40}:refs\/heads\/main$/);

    const entries = await readdir(data, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map((entry) => readFile(join(entry.parentPath, entry.name), "latin1"));
    const everything = [service.output(), ...(await calls()), ...(await Promise.all(files))].join("\n");
    expect(everything).toContain("Bad token [removed]");
    const secrets = [...sandbox.tokens(), ...sandbox.tokens().map(basic), sandbox.env.WEBHOOK_SECRET];
    expect(secrets.filter((secret) => everything.includes(secret.slice(-40)))).toEqual([]);
  },
);

scene("the operator's own git set-up never runs for a repository", async ({ sandbox, repo, folder }) => {
  const mark = join(folder, "driver-ran");
  await writeFile(join(folder, ".gitconfig"), `[merge "mine"]\n\tdriver = touch '${mark}'\n`);
  await repo.pushToMain({ ".gitattributes": "* merge=mine\n" });
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  const env = { ...(await serviceEnv(sandbox, join(folder, "data"))), HOME: folder };

  const service = await startServiceProcess({ env });
  onTestFinished(() => service.kill("SIGKILL"));

  await expect.poll(() => pull.check()).toMatchObject({ conclusion: "failure" });
  expect(existsSync(mark)).toBe(false);
});

function basic(token: string) {
  return btoa(`x-access-token:${token}`);
}
