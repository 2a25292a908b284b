import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { init } from "../../src/init/init.js";
import { projectCommands } from "../../src/init/project-commands.js";
import { DEFAULT_SETTINGS } from "../../src/model/settings.js";
import { parseSettings } from "../../src/model/settings-file.js";
import { run } from "../support/cli.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";

const MANIFEST = '{"scripts": {"test": "vitest"}}';

async function project(files = {}) {
  const tree = await WorkTree.create();
  await tree.commit({ "package.json": MANIFEST, "pnpm-lock.yaml": "", ...files });
  const read = (path) => readFile(join(tree.path, path), "utf8");
  const setUp = (options = {}) => init({ repo: tree.path, agrees: async () => false, ...options });
  return { tree, read, setUp };
}

test("with no terminal it writes every client's files and only proposes commands; a second run changes nothing", async () => {
  const { tree, read, setUp } = await project({ ".github/workflows/ci.yml": "on: push\n" });
  await setUp({ dryRun: true, agrees: expect.unreachable });
  expect(await tree.git("status", "--porcelain")).toBe("");

  const { code, stdout } = await run(["init"], { cwd: join(tree.path, ".github") });

  expect(code).toBe(0);
  expect(stdout).toContain("git config integration-guard.setup 'pnpm install --frozen-lockfile'");
  expect(stdout).toMatch(/test_merge: true.*integration-guard\/test-\*/s);
  expect(await read(".git/config")).not.toContain("integration-guard");
  const [server, command] = [{ command: "integration-guard", args: ["mcp"] }, "integration-guard hook"];
  expect(JSON.parse(await read(".mcp.json"))).toEqual({ mcpServers: { guard: server } });
  expect(parseToml(await read(".codex/config.toml"))).toMatchObject({ mcp_servers: { guard: server } });
  for (const path of [".claude/settings.json", ".codex/hooks.json"])
    expect(JSON.parse(await read(path)).hooks.PreToolUse).toMatchObject([{ hooks: [{ type: "command", command }] }]);
  expect(JSON.parse(await read(".cursor/hooks.json"))).toMatchObject({
    version: 1,
    hooks: { postToolUse: [{ command }] },
  });
  expect(await read("CLAUDE.md")).toBe("@AGENTS.md\n");
  expect(parseSettings(await read(".github/integration-guard.yml"))).toEqual({
    settings: DEFAULT_SETTINGS,
    problems: [],
  });

  await tree.commit({});
  await setUp({ agrees: async ({ key }) => key.endsWith("test") });
  expect(await tree.git("status", "--porcelain")).toBe("");
  expect(await tree.git("config", "--get-regexp", "^integration-guard")).toBe("integration-guard.test pnpm test");
  expect((await setUp()).proposals).toMatchObject([{ key: "integration-guard.setup" }]);
});

test("it keeps comments, other entries, line ends and links, and serves only the clients in use", async () => {
  const files = {
    ".mcp.json": '\ufeff{\r\n\t// Ours.\r\n\t"mcpServers": {\r\n\t\t"guard": { "command": "other" },\r\n\t}\r\n}\r\n',
    ".claude/settings.json": '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": []}]}, "model": "x"}',
    ".codex/config.toml": '# Ours.\n[mcp_servers.mine]\ncommand = "npx"\nargs = ["integration-guard@1", "mcp"]',
    ".github/integration-guard.yaml": "",
    ".worktreeinclude": "secrets/\n",
    "AGENTS.md": "# Rules\r\n\r\nBe kind.",
  };
  const { tree, read, setUp } = await project(files);
  await symlink("AGENTS.md", join(tree.path, "CLAUDE.md"));

  const report = await setUp();

  expect(report.files.filter(({ outcome }) => outcome !== "kept")).toEqual([
    { path: "AGENTS.md", outcome: "extended" },
    { path: ".mcp.json", outcome: "extended" },
    { path: ".claude/settings.json", outcome: "extended" },
    { path: ".codex/hooks.json", outcome: "created" },
  ]);
  const servers = await read(".mcp.json");
  expect(servers).toMatch(/^\ufeff\{\r\n\t\/\/ Ours\./);
  expect(parseJsonc(servers).mcpServers).toMatchObject({ guard: { command: "other" }, "integration-guard": {} });
  expect(JSON.parse(await read(".claude/settings.json"))).toMatchObject({
    model: "x",
    hooks: { PreToolUse: [{ matcher: "Bash" }, { matcher: expect.stringContaining("Edit") }] },
  });
  expect(await read("AGENTS.md")).toContain("Be kind.\r\n\r\n## Landing your work\r\n");
  expect(servers + (await read("AGENTS.md"))).not.toMatch(/[^\r]\n/);
});

test("a file that it cannot extend is named with the cause, and left as it is", async () => {
  const { tree, setUp } = await project({
    "AGENTS.md": Buffer.from("\ufeffRules", "utf16le"),
    ".mcp.json": '{\n"mcpServers": {',
    ".claude/settings.json": '{"hooks": []}',
    ".codex/config.toml": "mcp_servers = {}\n",
  });
  await symlink(await scratchFolder(), join(tree.path, ".cursor"));

  const { files } = await setUp();

  expect(files.flatMap(({ reason }) => reason ?? [])).toEqual(
    ["UTF-8", "Line 2 is not valid JSON", "`hooks` is not an object", "inline", "out of", "out of"].map((words) =>
      expect.stringContaining(words),
    ),
  );
  expect(await tree.git("diff", "--name-only")).toBe("");
});

test.each([
  [["package.json", "package-lock.json"], MANIFEST, { setup: "npm ci", test: "npm test" }],
  [["package.json", "yarn.lock", ".yarnrc.yml"], "{}", { setup: "yarn install --immutable" }],
  [["package-lock.json"], '{"scripts": {"test": "echo no test specified && exit 1"}}', { setup: "npm ci" }],
  [["go.mod"], "", { test: "go test ./..." }],
  [["README.md"], "", {}],
])("%j with the manifest %s suggests its own commands", (names, manifest, commands) => {
  expect(projectCommands(names, manifest)).toEqual(commands);
});
