// Many agents who all add a line to the same four files.
import type { Repo } from "../support/repo.js";
import { type Edits, lines } from "../support/work-tree.js";
import { heading, quote, say, until } from "./narration.js";
import { passCi } from "./script.js";

export async function crowdedFiles(repo: Repo, agents: number) {
  heading(`${agents} agents each add an export to one barrel, a test to one suite and a dependency`);
  await repo.pushToMain(shopWith("base"), "Start a package");
  const pulls = [];
  for (let number = 1; number <= agents; number++) {
    const name = `part${String(number).padStart(2, "0")}`;
    pulls.push(await repo.openPull(shopWith("base", name), { branch: `agent/${name}`, title: `Add ${name}` }));
  }
  await passCi(...pulls);
  say("Git finds a conflict between any two of them, in four files. Each adds guard:ready, and does nothing more.");
  for (const pull of pulls) await pull.label("guard:ready");
  for (const pull of pulls) await until(`#${pull.number} lands`, () => pull.isMerged());
  say(`All ${agents} have landed. The last commit says what was settled:`);
  quote(await repo.remote("log", "-1", "--format=%B", "main"));

  await repo.catchUp();
  say("A frozen install accepts the lock file, and the tests pass:");
  quote(await repo.tree.shell("npm ci --offline --ignore-scripts --no-audit --no-fund"));
  quote(
    await repo.tree.shell(
      "node --test --test-reporter=tap parts.test.js > .git/tap && grep -E '^# (pass|fail)' .git/tap",
    ),
  );
}

/** Each dependency is a folder of the repository, so that the install needs no registry. */
function shopWith(...names: string[]): Edits {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const each = (entry: (name: string) => [string, unknown]) => Object.fromEntries(names.map(entry));
  const manifest = { name: "shop", dependencies: each((name) => [name, `file:vendor/${name}`]) };
  const packages = {
    "": manifest,
    ...each((name) => [`node_modules/${name}`, { resolved: `vendor/${name}`, link: true }]),
    ...each((name) => [`vendor/${name}`, { version: "1.0.0" }]),
  };
  return {
    ".gitignore": "node_modules\n",
    "package.json": json(manifest),
    "package-lock.json": json({ name: "shop", lockfileVersion: 3, requires: true, packages }),
    "src/index.ts": lines(...names.map((name) => `export * from "./${name}";`)),
    "parts.test.js": lines(
      'const { ok } = require("node:assert");',
      'const { describe, test } = require("node:test");',
      "",
      'describe("parts", () => {',
      ...names.flatMap((name) => [
        `  test("${name} is installed", () => {`,
        `    ok(require("${name}/package.json"));`,
        "  });",
      ]),
      "});",
    ),
    ...each((name) => [`src/${name}.ts`, `export const ${name} = "${name}";\n`]),
    ...each((name) => [`vendor/${name}/package.json`, json({ name, version: "1.0.0" })]),
  } as Edits;
}
