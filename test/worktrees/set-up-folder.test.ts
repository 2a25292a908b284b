import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, readlink, rm, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { identifyProcess } from "../../src/git/worktree/processes.js";
import { runShell } from "../../src/git/worktree/shell.js";
import { freePortBlock } from "../../src/model/worktree/ports.js";
import { copyIncluded } from "../../src/worktrees/included-files.js";
import { reservePorts } from "../../src/worktrees/ports.js";
import { setUpFolder } from "../../src/worktrees/set-up.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";
import { Project } from "./project.js";

/** A checkout with no branch and no manifest, inside the git directory. */
async function detached({ primary, workspace }: Project) {
  const path = join(workspace.folder, "scratch");
  await primary.git("worktree", "add", "--quiet", "--detach", path);
  return new WorkTree(path);
}

describe("included files", () => {
  test("copies what is both listed and ignored, and nothing out of installed packages", async () => {
    const project = await Project.create({ files: { ".gitignore": "*.env\nnode_modules\ncerts/\n*.log\n" } });
    const { path } = await detached(project);
    const wanted = [".env", ":odd é.env", "apps/web/.env", "certs/dev/key.pem"];
    const others = ["prod.env", "node_modules/a/.env", "debug.log", "notes.txt", "a.txt"];
    await project.primary.write({
      ...Object.fromEntries([...wanted, ...others].map((name) => [name, `${name} of the primary`])),
      ".worktreeinclude": "\ufeff*.env\r\n\r\n# Keys\r\n!prod.env\r\ncerts/\r\n*.txt\r\nabsent\r\n",
    });

    expect(await copyIncluded(project.workspace, path)).toEqual(wanted);
    expect(await readFile(join(path, "apps/web/.env"), "utf8")).toBe("apps/web/.env of the primary");
    expect(await readFile(join(path, "a.txt"), "utf8")).toBe("a\n");
    expect(existsSync(join(path, "node_modules"))).toBe(false);

    await project.primary.write({ ".worktreeinclude": "node_modules\n" });
    expect(await copyIncluded(project.workspace, path)).toEqual(["node_modules/a/.env"]);
  });

  test("keeps modes and links, and an edited copy unless it is told to replace it", async () => {
    const project = await Project.create();
    const { primary, workspace } = project;
    const scratch = await detached(project);
    await primary.write({ ".worktreeinclude": ".env\n", "in/a": "", "out/a": "" });
    await writeFile(join(primary.path, ".env"), "theirs", { mode: 0o600 });
    await symlink("../.env", join(primary.path, "in/.env"));
    await symlink("../../shared.env", join(primary.path, "out/.env"));

    await copyIncluded(workspace, scratch.path);
    expect((await stat(join(scratch.path, ".env"))).mode & 0o777).toBe(0o600);
    expect(await readlink(join(scratch.path, "in/.env"))).toBe("../.env");
    expect(await readlink(join(scratch.path, "out/.env"))).toBe(join(project.folder, "shared.env"));

    await scratch.write({ ".env": "edited" });
    expect(await copyIncluded(workspace, scratch.path)).toEqual([]);
    await copyIncluded(workspace, scratch.path, true);
    expect(await readFile(join(scratch.path, ".env"), "utf8")).toBe("theirs");
  });

  test("a branch can neither ask for more files nor lead them out of its checkout", async () => {
    const project = await Project.create();
    const scratch = await detached(project);
    const outside = await scratchFolder();
    await project.primary.write({ ".worktreeinclude": "config/deep/.env\n", "config/deep/.env": "", ".env": "" });
    await scratch.write({ ".worktreeinclude": ".env\n" });
    await symlink(outside, join(scratch.path, "config"));

    expect(await copyIncluded(project.workspace, scratch.path)).toEqual([]);
    expect(await readdir(outside)).toEqual([]);
  });
});

describe("ports", () => {
  test("every block is given out once, whatever the folder", () => {
    const taken: number[] = [];
    for (let port = freePortBlock("/a", taken); port; port = freePortBlock("/a", taken)) taken.push(port);

    expect(taken.sort()).toEqual(Array.from({ length: 700 }, (_, block) => 20_000 + block * 10));
  });

  test("folders that ask at once get their own, and keep them until they are removed", async () => {
    const { folder, workspace } = await Project.create();
    const rivals = Array.from({ length: 20_000 }, (_, name) => join(folder, String(name))).values();
    const first = freePortBlock(folder, []);
    const folders: string[] = [];
    for (const path of rivals) if (freePortBlock(path, []) === first && folders.push(path) === 3) break;
    for (const path of folders) await mkdir(path);
    const reserveAll = () => Promise.all(folders.map((path) => reservePorts(workspace, path)));

    const ports = await reserveAll();
    expect(new Set(ports).size).toBe(3);
    expect(await reserveAll()).toEqual(ports);

    await rm(folders[ports.indexOf(first)], { recursive: true });
    expect(await reservePorts(workspace, folder)).toBe(first);
  });
});

describe("commands", () => {
  const shell = async (command: string, options = {}) =>
    runShell(await scratchFolder(), command, { env: process.env, timeoutMs: 60_000, ...options });
  const hasEnded = (pid: string) => expect.poll(() => identifyProcess(Number.parseInt(pid, 10))).toBeUndefined();

  test("the configured command runs after the copy, in the folder, with its port", async () => {
    const project = await Project.create();
    const { primary, workspace } = project;
    const { path } = await detached(project);
    expect(await setUpFolder(workspace, path)).toEqual({ copied: [] });

    await primary.write({ ".worktreeinclude": ".env\n", ".env": "KEY\n" });
    await primary.git("config", "integration-guard.setup", 'cat .env\necho "$GUARD_PORT in $PWD"');

    const output = `KEY\n${await reservePorts(workspace, path)} in ${path}`;
    expect(await setUpFolder(workspace, path)).toEqual({
      copied: [".env"],
      result: { outcome: "passed", exitCode: 0, output },
    });
  });

  test("a failure has its status and the end of both outputs, with no colours or secrets", async () => {
    const result = await shell("cat; seq 50000; printf '\\033[31mghp_abc is bad\\r\\n' > /dev/stderr; exit 3");

    expect(result).toMatchObject({ outcome: "failed", exitCode: 3 });
    expect(result.output).toMatch(/^….{2900,3000}50000\n\[removed\] is bad$/s);
  });

  test("what a command leaves running ends with it", async () => {
    const { outcome, output } = await shell("sleep 600 & echo $!");

    expect(outcome).toBe("passed");
    await hasEnded(output);
  });

  test("a signal stops the command and all that it started, even what ignores a polite request", async () => {
    const stop = new AbortController();
    const command = "sh -c 'trap \"\" TERM; echo $$; exec sleep 600 >/dev/null 2>&1' & wait";
    const { outcome, output } = await shell(command, { signal: stop.signal, onOutput: () => stop.abort() });

    expect(outcome).toBe("cancelled");
    await hasEnded(output);
    expect(await shell("echo ran", { signal: stop.signal })).toMatchObject({ outcome: "cancelled", output: "" });
  });

  test("so does the time limit", async () => {
    expect(await shell("sleep 600", { timeoutMs: 100 })).toMatchObject({ outcome: "timed-out", exitCode: null });
  });
});
