// dependency-cruiser passes when it cannot read the source at all, so require that it saw every file.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const cruiser = ["node_modules/dependency-cruiser/bin/dependency-cruise.mjs", "src", "--output-type", "json"];
const { stdout } = spawnSync(process.execPath, cruiser, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 28 });
const { modules, summary } = JSON.parse(stdout);

const seen = new Set(modules.map((module) => module.source));
const sources = readdirSync("src", { recursive: true })
  .map((name) => `src/${name.replaceAll("\\", "/")}`)
  .filter((path) => /\.tsx?$/.test(path) && !path.startsWith("src/store/generated/"));
const faults = [
  ...sources.filter((path) => !seen.has(path)).map((path) => `${path} was not scanned`),
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} imports ${to}`),
];

console.log(faults.join("\n") || `The imports of ${sources.length} files follow the rules.`);
process.exitCode = faults.length > 0 ? 1 : 0;
