import { expect, test } from "vitest";
import { isInRegistry, labelOf } from "../../src/packages/lock.js";
import { readLock } from "../../src/packages/lock-files/all.js";
import type { LockFileName } from "../../src/packages/lock-files/names.js";
import { lockFilesOf } from "../support/lock-files.js";
import { lines } from "../support/work-tree.js";

const hashOf = (label: string) => `sha512-${Buffer.from(label).toString("base64")}`;

test.for(lockFilesOf(hashOf))("reads %s, with either line ending", ([format, name, text]) => {
  const packages = [...readLock(name, text).packages.values()];

  expect(packages.map(labelOf).toSorted()).toEqual([
    "@bus/fares@1.0.0",
    "@bus/fares@2.0.0",
    "coins@1.0.0",
    "coins@2.0.0",
  ]);
  expect(packages.every(isInRegistry)).toBe(true);
  expect(packages.every((one) => one.integrity?.endsWith(hashOf(labelOf(one))))).toBe(format !== "Yarn 4");
  expect(readLock(name, text.replaceAll("\n", "\r\n"))).toEqual(readLock(name, text));
});

const git = "git+ssh://git@host.invalid/bus/fares.git#1234";

test.for<[LockFileName, string]>([
  ["package-lock.json", JSON.stringify({ packages: { "node_modules/fares": { version: "1.0.0", resolved: git } } })],
  [
    "pnpm-lock.yaml",
    lines("packages:", "  host.invalid/fares/1234:", `    {name: fares, version: 1.0.0, resolution: {repo: '${git}'}}`),
  ],
  ["yarn.lock", lines(`"fares@${git}":`, '  version "1.0.0"', `  resolved "${git}"`)],
  ["yarn.lock", lines("__metadata: {}", `"fares@${git}":`, "  version: 1.0.0", `  resolution: "fares@${git}"`)],
  ["bun.lock", JSON.stringify({ packages: { fares: [`fares@${git}`, {}, "1234"] } })],
])("does not take a git address in %s for the registry's package of that name", ([name, text]) => {
  expect([...readLock(name, text).packages.values()].map(isInRegistry)).toEqual([false]);
});

test.for<[LockFileName, string]>([
  [
    "pnpm-lock.yaml",
    lines("snapshots:", "  fares@1.0.0(patch_hash=12): {}", "  bus@1.0.0(fares@1.0.0(patch_hash=12)): {}"),
  ],
  [
    "yarn.lock",
    lines(
      "__metadata: {}",
      'fares@a: {resolution: "fares@patch:fares@npm%3A1.0.0#~/fares.patch"}',
      'bus@a: {resolution: "bus@patch:bus@npm%3A1.0.0#optional!builtin<compat/bus>"}',
    ),
  ],
  [
    "bun.lock",
    JSON.stringify({
      patchedDependencies: { "fares@1.0.0": "a" },
      packages: { fares: ["fares@1.0.0"], bus: ["bus@1.0.0"] },
    }),
  ],
])("tells a patched package in %s", ([name, text]) => {
  expect([...readLock(name, text).packages.values()].map(({ isPatched }) => isPatched)).toEqual([true, false]);
});

test("a lock file that cannot be read is none", () => {
  expect(readLock("package-lock.json", "<<<<<<< ours")).toBeUndefined();
  expect(readLock("pnpm-lock.yaml", "a: [")).toBeUndefined();
});
