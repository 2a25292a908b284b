import { expect, test } from "vitest";
import { stringify } from "yaml";
import { diverge } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";

/** A lock file in which the target may drop `old`, and the branch may start to use it through `uses`. */
type Lock = (
  old: <Entries>(entries: Entries) => Entries | undefined,
  uses: <Entries>(entries: Entries) => Entries | undefined,
) => object;

const gap = (prefix: string) => ({ [`${prefix}m`]: { version: "1.0.0" }, [`${prefix}n`]: { version: "1.0.0" } });
const pinned = (version: string) => ({ specifier: "*", version });

function merging(path: string, lock: Lock) {
  const file = (hasOld: boolean, isUsed: boolean) => {
    const value = lock(
      (entries) => (hasOld ? entries : undefined),
      (entries) => (isUsed ? entries : undefined),
    );
    return { [path]: path.endsWith(".json") ? `${JSON.stringify(value, null, 2)}\n` : stringify(value) };
  };
  return diverge({ base: file(true, false), target: file(false, false), head: file(true, true) });
}

function pnpm9(use: object): Lock {
  return (old, uses) => ({
    lockfileVersion: "9.0",
    importers: {
      "apps/web": { devDependencies: { a: pinned("link:../a"), ...uses(use) } },
      ...gap(""),
      ...old({ "libs/ui": {} }),
    },
    packages: { ...gap(""), ...old({ "@x/pad@1.0.0": {} }) },
    snapshots: { ...gap(""), ...old({ "@x/pad@1.0.0(react@19.0.0)": {} }) },
  });
}

function npm3(user: object, left: object = {}): Lock {
  return (old, uses) => ({
    lockfileVersion: 3,
    packages: {
      "": { name: "root" },
      ...uses({ "apps/web": user }),
      ...gap("node_modules/"),
      ...(old({ "node_modules/pad": { version: "1.2.0" } }) ?? left),
    },
  });
}

test.for<[string, string, Lock, string]>([
  [
    "pnpm 9, with peers",
    "pnpm-lock.yaml",
    pnpm9({ "@x/pad": pinned("1.0.0(react@19.0.0)") }),
    "@x/pad@1.0.0(react@19.0.0)",
  ],
  [
    "pnpm 9, by an alias",
    "pnpm-lock.yaml",
    pnpm9({ pad: pinned("@x/pad@1.0.0(react@19.0.0)") }),
    "@x/pad@1.0.0(react@19.0.0)",
  ],
  ["pnpm 9, by a workspace link", "pnpm-lock.yaml", pnpm9({ ui: pinned("link:../../libs/ui") }), "libs/ui"],
  [
    "pnpm 6",
    "site/pnpm-lock.yaml",
    (old, uses) => ({
      lockfileVersion: "6.0",
      packages: {
        ...uses({ "/cli@2.0.0": { dependencies: { pad: "1.0.0" } } }),
        ...gap("/"),
        ...old({ "/pad@1.0.0": { dev: false } }),
      },
    }),
    "pad@1.0.0",
  ],
  ["npm 3, from a workspace", "package-lock.json", npm3({ devDependencies: { pad: "^1.0.0" } }), "pad@^1.0.0"],
  ["npm 3, as a peer", "package-lock.json", npm3({ peerDependencies: { pad: "*" } }), "pad@*"],
  [
    "npm 3, by a major upgrade",
    "package-lock.json",
    npm3({ dependencies: { pad: "^1.0.0" } }, { "node_modules/pad": { version: "2.0.0" } }),
    "pad@^1.0.0",
  ],
  [
    "npm 1",
    "npm-shrinkwrap.json",
    (old, uses) => ({
      lockfileVersion: 1,
      dependencies: {
        ...uses({ cli: { dependencies: { inner: { requires: { pad: "1" } } } } }),
        ...gap(""),
        ...old({ pad: { version: "1.0.0" } }),
      },
    }),
    "pad@1",
  ],
])("finds an entry lost in %s", async ([, path, lock, missing]) => {
  const { verdict } = await merging(path, lock);
  expect(outlineOf(verdict)).toEqual([expect.stringMatching(`^block broken-lockfile ${path}:\\d\\d? #41$`)]);
  expect(verdict.findings[0]?.message).toContain(`refers to \`${missing}\``);
});

test.for<[string, string, Lock]>([
  ["a link out of the workspace", "pnpm-lock.yaml", pnpm9({ far: pinned("link:../../../far") })],
  ["an entry that the head already lacks", "pnpm-lock.yaml", pnpm9({ never: pinned("3.0.0") })],
  ["an optional dependency", "package-lock.json", npm3({ optionalDependencies: { pad: "^1.0.0" } })],
  [
    "an optional peer",
    "package-lock.json",
    npm3({ peerDependencies: { pad: "*" }, peerDependenciesMeta: { pad: { optional: true } } }),
  ],
  [
    "a minor upgrade",
    "package-lock.json",
    npm3({ dependencies: { pad: "^1.0.0" } }, { "node_modules/pad": { version: "1.9.0" } }),
  ],
  [
    "a copy in the workspace's own folder",
    "package-lock.json",
    npm3({ dependencies: { pad: "1" } }, { "apps/web/node_modules/pad": {} }),
  ],
])("passes %s", async ([, path, lock]) => {
  expect((await merging(path, lock)).verdict).toMatchObject({ findings: [], unchecked: [] });
});

test("points at the mention, and says how to rebuild the file", async () => {
  const { verdict } = await merging("web/package-lock.json", npm3({ dependencies: { pad: "^1.0.0" } }));
  expect(verdict.findings).toMatchObject([{ line: 9 }]);
  expect(verdict.findings[0]?.next).toBe(
    "Run `git merge main`, rebuild the lock file with `git checkout main -- web/package-lock.json` and then " +
      "`npm install --package-lock-only` in `web`, commit and push.",
  );
});

test("lists another tool's lock file as unchecked", async () => {
  const { verdict } = await merging("yarn.lock", npm3({}));
  expect(verdict).toMatchObject({ findings: [], unchecked: [{ path: "yarn.lock" }] });
});
