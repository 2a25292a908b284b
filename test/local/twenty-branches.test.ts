import { execFile } from "node:child_process";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { create } from "tar";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

const names = Array.from({ length: 20 }, (_, index) => `part${(index * 7) % 20}`);
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** Each package is a tarball in `vendor/`, so that the install needs no registry. */
function depending(...packages) {
  const dependencies = Object.fromEntries(packages.sort().map((name) => [name, `file:vendor/${name}.tgz`]));
  const entries = packages.map((name) => [`node_modules/${name}`, { version: "1.0.0", resolved: dependencies[name] }]);
  const manifest = { name: "app", dependencies };
  const lock = { name: "app", lockfileVersion: 3, packages: { "": manifest, ...Object.fromEntries(entries) } };
  return { "package.json": json(manifest), "package-lock.json": json(lock) };
}

test("twenty branches that each add an export, a test and a dependency all land untouched", {
  timeout: 300_000,
}, async () => {
  const barrel = 'export * from "./core.js";\n';
  const testOf = (name) => `  it("${name}", () => {\n    check("${name}");\n  });\n`;
  const suite = (...tests) => `describe("parts", () => {\n${tests.map(testOf).join("\n")}});\n`;
  const machine = await Machine.create({
    "core.js": "export const core = 1;\n",
    "index.js": barrel,
    "index.test.js": suite("core"),
    ...depending("core"),
  });
  for (const name of names) {
    await machine.worktree(name, {
      [`${name}.js`]: `export const ${name} = 1;\n`,
      "index.js": `${barrel}export * from "./${name}.js";\n`,
      "index.test.js": suite("core", name),
      ...depending("core", name),
    });
  }
  for (const name of names) expect(await machine.land(name)).toMatchObject({ state: "done" });

  const landed = async (path) => `${await machine.inRemote("show", `main:${path}`)}\n`;
  for (const name of names) expect(await landed("index.js")).toContain(`export * from "./${name}.js";\n`);
  for (const name of names) expect(await landed("index.test.js")).toContain(testOf(name));
  expect(await machine.inRemote("log", "-1", "--format=%b", "main")).toMatch(
    /settled these conflicts:\n- index.js:\d+: kept both/,
  );

  const folder = await scratchFolder();
  await Promise.all(["vendor", "package"].map((name) => mkdir(join(folder, name))));
  for (const name of ["core", ...names]) {
    await writeFile(join(folder, "package/package.json"), json({ name, version: "1.0.0" }));
    await create({ cwd: folder, file: join(folder, `vendor/${name}.tgz`), gzip: true }, ["package"]);
  }
  for (const path of ["package.json", "package-lock.json"]) await writeFile(join(folder, path), await landed(path));
  const offline = [
    "--offline",
    "--ignore-scripts",
    "--no-audit",
    "--no-update-notifier",
    "--cache",
    join(folder, "cache"),
  ];
  await promisify(execFile)("npm", ["ci", ...offline], { cwd: folder });
  expect(await readdir(join(folder, "node_modules"))).toEqual(expect.arrayContaining(names));
});
