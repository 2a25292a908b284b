import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { Machine } from "./fixture.js";

const PAGE = 4096;

/** Blanks the page that holds the worktree's record, which opening the database does not read. */
function withoutRecord(bytes: Buffer) {
  const start = bytes.lastIndexOf("worktree-manifest/v1");
  return bytes.fill(0, start - (start % PAGE), start - (start % PAGE) + PAGE);
}

test.each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, 100_000)],
  ["overwritten", () => Buffer.from("Something else.\n".repeat(100))],
  ["damaged within", withoutRecord],
])("a database that was %s is named by a command and by doctor, with a way out", async (_, damage) => {
  const { primary } = await Machine.create();
  const guard = (...args: string[]) => run(args, { cwd: primary.path });
  const { path } = JSON.parse((await guard("worktree", "create", "task", "--json")).stdout);
  const database = join(primary.path, ".git/integration-guard/guard.db");
  const removeLogs = () => Promise.all(["-wal", "-shm"].map((end) => rm(database + end, { force: true })));
  await removeLogs();
  await writeFile(database, damage(await readFile(database)));
  const named = /The database `.*\/\.git\/integration-guard\/guard\.db` is damaged .* move it away/;

  expect(await guard("worktree", "list")).toMatchObject({ code: 2, stderr: expect.stringMatching(named) });
  expect((await guard("doctor")).stdout).toMatch(new RegExp(`^fail +database +${named.source}`));

  await Promise.all([rm(database), removeLogs()]);
  expect((await guard("worktree", "adopt", path)).code).toBe(0);
});

test("a stored error of several lines reads as a sentence", async () => {
  const { primary } = await Machine.create({ ".gitattributes": "a.txt filter=vault\n" });
  await primary.git("config", "filter.vault.smudge", "printf 'No key.\\r\\n\\tUnlock it.\\n' >&2; exit 1");
  await primary.shell("git config filter.vault.required true && git config filter.vault.clean cat");
  await run(["worktree", "create", "task"], { cwd: primary.path });

  const { stdout } = await run(["worktree", "list"], { cwd: primary.path });

  expect(stdout).toContain("No key. Unlock it.");
  expect(stdout).not.toContain("\\u");
});
