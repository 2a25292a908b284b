import type { LockFileName } from "../../src/packages/lock-files/names.js";

/**
 * One workspace in every format. `app` depends on `@bus/fares` 2 and, as `old-fares`, on its version 1, which alone
 * depends on `coins` 1. The root depends on `coins` 2.
 */
export function lockFilesOf(hashOf: (label: string) => string): [format: string, name: LockFileName, text: string][] {
  const [fares1, fares2, coins1, coins2] = ["@bus/fares@1.0.0", "@bus/fares@2.0.0", "coins@1.0.0", "coins@2.0.0"].map(
    hashOf,
  );
  const npm = {
    "": { workspaces: ["app"] },
    app: { name: "app" },
    "node_modules/app": { link: true, resolved: "app" },
    "node_modules/@bus/fares": { version: "2.0.0", integrity: fares2 },
    "node_modules/coins": { version: "2.0.0", integrity: coins2 },
    "node_modules/old-fares": { name: "@bus/fares", version: "1.0.0", integrity: fares1, dependencies: { coins: "1" } },
    "node_modules/old-fares/node_modules/coins": { version: "1.0.0", integrity: coins1 },
  };
  const npm1 = {
    "@bus/fares": { version: "2.0.0", integrity: fares2 },
    coins: { version: "2.0.0", integrity: coins2 },
    "old-fares": {
      version: "npm:@bus/fares@1.0.0",
      integrity: fares1,
      requires: { coins: "1" },
      dependencies: { coins: { version: "1.0.0", integrity: coins1 } },
    },
  };
  const pnpm9 = `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      coins: {specifier: 'catalog:', version: 2.0.0}
  app:
    dependencies:
      '@bus/fares': {specifier: ^2, version: 2.0.0(coins@2.0.0)}
      old-fares: {specifier: 'npm:@bus/fares@^1', version: '@bus/fares@1.0.0'}
packages:
  '@bus/fares@1.0.0': {resolution: {integrity: ${fares1}}}
  '@bus/fares@2.0.0': {resolution: {integrity: ${fares2}}}
  coins@1.0.0: {resolution: {integrity: ${coins1}}}
  coins@2.0.0: {resolution: {integrity: ${coins2}}}
snapshots:
  '@bus/fares@1.0.0':
    dependencies: {coins: 1.0.0}
  '@bus/fares@2.0.0(coins@2.0.0)': {}
  coins@1.0.0: {}
  coins@2.0.0: {}
`;
  const olderPnpm = (at: string, peer: string) => `importers:
  .:
    dependencies: {coins: 2.0.0}
  app:
    dependencies:
      '@bus/fares': 2.0.0${peer}
      old-fares: /@bus/fares${at}1.0.0
packages:
  /@bus/fares${at}1.0.0:
    resolution: {integrity: ${fares1}}
    dependencies: {coins: 1.0.0}
  /@bus/fares${at}2.0.0${peer}: {resolution: {integrity: ${fares2}}}
  /coins${at}1.0.0: {resolution: {integrity: ${coins1}}}
  /coins${at}2.0.0: {resolution: {integrity: ${coins2}}}
`;
  const yarn1 = `# yarn lockfile v1

"@bus/fares@>=2 <3", "@bus/fares@^2":
  version "2.0.0"
  resolved "https://mirror.invalid/@bus/fares/-/fares-2.0.0.tgz#00"
  integrity ${fares2}

coins@1:
  version "1.0.0"
  resolved "https://mirror.invalid/coins/-/coins-1.0.0.tgz#00"
  integrity ${coins1}

coins@2:
  version "2.0.0"
  resolved "https://mirror.invalid/coins/-/coins-2.0.0.tgz#00"
  integrity "sha1-AA== ${coins2}"

"old-fares@npm:@bus/fares@^1":
  version "1.0.0"
  resolved "https://mirror.invalid/@bus/fares/-/fares-1.0.0.tgz#00"
  integrity ${fares1}
  dependencies:
    coins "1"
`;
  const yarn4 = `__metadata:
  version: 8
"@bus/fares@npm:>=2 <3, @bus/fares@npm:^2":
  version: 2.0.0
  resolution: "@bus/fares@npm:2.0.0"
"app@workspace:app":
  version: 0.0.0-use.local
  resolution: "app@workspace:app"
"coins@npm:1":
  version: 1.0.0
  resolution: "coins@npm:1.0.0"
"coins@npm:2":
  version: 2.0.0
  resolution: "coins@npm:2.0.0"
"old-fares@npm:@bus/fares@^1":
  version: 1.0.0
  resolution: "@bus/fares@npm:1.0.0"
  dependencies:
    coins: "npm:1"
`;
  const bun = `{
  "lockfileVersion": 1,
  "workspaces": { "": {}, "app": { "name": "app", }, },
  "packages": {
    "app": ["app@workspace:app"],
    "app/@bus/fares": ["@bus/fares@2.0.0", "", {}, "${fares2}"],
    "coins": ["coins@2.0.0", "", {}, "${coins2}"],

    "old-fares": ["@bus/fares@1.0.0", "", { "dependencies": { "coins": "1" } }, "${fares1}"],
    "old-fares/coins": ["coins@1.0.0", "", {}, "${coins1}"],
  }
}
`;
  return [
    ["npm 3", "package-lock.json", JSON.stringify({ packages: npm }, null, 2)],
    ["npm 1", "npm-shrinkwrap.json", JSON.stringify({ dependencies: npm1 }, null, 2)],
    ["pnpm 9", "pnpm-lock.yaml", pnpm9],
    ["pnpm 6", "pnpm-lock.yaml", olderPnpm("@", "(coins@2.0.0)")],
    ["pnpm 5", "pnpm-lock.yaml", olderPnpm("/", "_coins@2.0.0")],
    ["Yarn 1", "yarn.lock", yarn1],
    ["Yarn 4", "yarn.lock", yarn4],
    ["Bun", "bun.lock", bun],
  ];
}
