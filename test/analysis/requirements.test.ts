import { expect, test } from "vitest";
import { stringify } from "yaml";
import { diverge, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { lines } from "../support/work-tree.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const member = (name, fields) => ({ [`packages/${name}/package.json`]: json({ name, ...fields }) });
const needing = (dependencies) => member("web", { dependencies });
const workspace = { "package.json": json({ workspaces: ["packages/*"] }), ...member("ui", { version: "1.0.0" }) };
const raised = (version) => member("ui", { version });
const AT_WEB = ["block broken-lockfile packages/web/package.json:4 #41"];

const npmLock = (version) => ({ "package-lock.json": json({ packages: { "node_modules/pad": { version } } }) });
const yarnLock = (version) => ({ "yarn.lock": lines(`pad@^${version}:`, `  version "${version}"`) });
const berryLock = (version) => ({ "yarn.lock": lines(`"pad@npm:^${version}":`, `  version: ${version}`) });

test.each([
  ["a raised package", {}, raised("2.0.0"), { ui: "^1.0.0" }, "the workspace has `2.0.0`"],
  ["the workspace protocol", {}, raised("1.1.0"), { ui: "workspace:~1.0.0" }, "the workspace has `1.1.0`"],
  ["a removed package", {}, { "packages/ui/package.json": null }, { ui: "workspace:*" }, "has no entry"],
  ["npm's lock file", npmLock("1.2.0"), npmLock("2.0.0"), { pad: ">=1 <2" }, "`package-lock.json` has `2.0.0`"],
  ["Yarn 1's", yarnLock("1.2.0"), yarnLock("1.3.0"), { pad: "^1.2.0" }, "`yarn.lock` has no entry"],
  ["a later Yarn's", berryLock("1.2.0"), berryLock("1.3.0"), { pad: "^1.2.0" }, "`yarn.lock` has no entry"],
])("finds a range that is no longer met: %s", async (_, base, target, dependencies, reason) => {
  const { verdict } = await diverge({ base: { ...workspace, ...base }, target, head: needing(dependencies) });
  expect(outlineOf(verdict)).toEqual(AT_WEB);
  expect(verdict.findings[0].message).toContain(reason);
});

test.each([
  ["a range that still fits", {}, raised("1.9.0"), needing({ ui: "^1.0.0" })],
  ["any version of the workspace's", {}, raised("2.0.0"), needing({ ui: "workspace:^" })],
  ["a range that the branch fails by itself", {}, raised("2.0.0"), needing({ ui: "^0.9.0" })],
  [
    "a package outside the workspace",
    {},
    raised("2.0.0"),
    { "demo/package.json": json({ dependencies: { ui: "1" } }) },
  ],
  [
    "an override",
    npmLock("1.2.0"),
    { ...npmLock("2.0.0"), "package.json": json({ workspaces: ["packages/*"], overrides: { pad: "2" } }) },
    needing({ pad: "1" }),
  ],
])("passes %s", async (_, base, target, head) => {
  expect(outlineOf((await diverge({ base: { ...workspace, ...base }, target, head })).verdict)).toEqual([]);
});

test("a conflict in a lock file asks for an install, and taking one side of it does not do", async () => {
  const pnpmLock = (...names) => {
    const dependencies = { pad: { specifier: "^1.0.0", version: "1.2.0" } };
    const importers = Object.fromEntries(names.map((name) => [`packages/${name}`, { dependencies }]));
    return {
      "pnpm-lock.yaml": stringify(
        { lockfileVersion: "6.0", importers, packages: { "/pad@1.2.0": {} } },
        { aliasDuplicateObjects: false },
      ),
    };
  };
  const dependencies = { pad: "^1.0.0" };
  const { tree, verdict } = await diverge({
    base: {
      ".github/integration-guard.yml": "resolve: off\n",
      "pnpm-workspace.yaml": "packages: [packages/*]\n",
      ...pnpmLock("ui"),
    },
    target: { ...member("api", { dependencies }), ...pnpmLock("ui", "api") },
    head: { ...needing(dependencies), ...pnpmLock("ui", "web") },
  });
  expect(verdict.findings).toMatchObject([{ rule: "text-conflict", next: expect.stringContaining("`pnpm install") }]);

  await tree.shell("git switch task; git merge main; git checkout main -- pnpm-lock.yaml && git commit --no-edit");
  expect(outlineOf(await verdictIn(tree))).toEqual(AT_WEB);
  await tree.commit(pnpmLock("ui", "api", "web"));
  expect(outlineOf(await verdictIn(tree))).toEqual([]);
});

/** Each entry is a name and a version, then its dependencies. */
function cargoLock(...entries) {
  const packages = entries.sort().flatMap(([crate, ...needs]) => {
    const [name, version] = crate.split(" ");
    const source = name === "flags" ? ['source = "registry+https://example.com"'] : [];
    const list = needs.length > 0 ? ["dependencies = [", ...needs.map((need) => ` "${need}",`), "]"] : [];
    return ["", "[[package]]", `name = "${name}"`, `version = "${version}"`, ...source, ...list];
  });
  return { "Cargo.lock": lines("version = 4", ...packages) };
}
const crate = (name, ...dependencies) => ({
  [`${name}/Cargo.toml`]: lines(
    "[package]",
    `name = "${name}"`,
    "version.workspace = true",
    "[dependencies]",
    ...dependencies,
  ),
});
const root = (version) => ({ "Cargo.toml": lines("[workspace.package]", `version = "${version}"`) });
const crates = (version, flags, ...more) =>
  cargoLock([`api ${version}`, "flags"], [`flags ${flags}`], [`shop ${version}`, "api"], ...more);
const cargoBase = { ...root("0.1.0"), ...crate("api", 'flags = "1"'), ...crate("shop"), ...crates("0.1.0", "1.3.0") };
const worker = { ...crate("worker", 'flags = "1.2"'), ...crates("0.1.0", "1.3.0", ["worker 0.1.0", "flags"]) };

test.each([
  ["an upgrade past the range", { ...crate("api", 'flags = "2"'), ...crates("0.1.0", "2.0.0") }, "worker/Cargo.toml:5"],
  ["a release of the workspace", { ...root("0.2.0"), ...crates("0.2.0", "1.3.0") }, "worker/Cargo.toml:2"],
  ["a dropped crate", { ...crate("api"), ...cargoLock(["api 0.1.0"], ["shop 0.1.0", "api"]) }, "Cargo.lock:18"],
  [
    "a second version, which makes a bare name ambiguous",
    cargoLock(["api 0.1.0", "flags 1.3.0"], ["flags 1.3.0"], ["flags 0.9.0"], ["shop 0.1.0", "api"]),
    "Cargo.lock:31",
  ],
  ["an upgrade within the range", crates("0.1.0", "1.9.0"), undefined],
])("Cargo: %s", async (_, target, place) => {
  const { verdict } = await diverge({ base: cargoBase, target, head: worker });
  expect(outlineOf(verdict)).toEqual(place ? [`block broken-lockfile ${place} #41`] : []);
  expect(verdict.unchecked).toEqual([]);
});

test("Cargo: a path dependency on a version that the workspace has left", async () => {
  const { verdict } = await diverge({
    base: { ...root("0.1.0"), ...crate("api") },
    target: root("0.2.0"),
    head: crate("worker", 'api = { path = "../api/", version = "0.1" }'),
  });
  expect(outlineOf(verdict)).toEqual(["block broken-lockfile worker/Cargo.toml:5 #41"]);
});
