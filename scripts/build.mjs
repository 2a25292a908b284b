// Installs and builds whatever is missing or stale. It prints to stderr only: stdout belongs to the command that follows.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { forPostgresql, storedSchema } from "./schemas.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** A step that fails has already said why. */
function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(`${folder}/package.json`)) return false;
    return JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).version === packages[folder].version;
  });
}

/** Runs `make` unless `stamp` shows that it already ran on these same inputs. */
function whenStale(stamp, inputs, make) {
  const hash = createHash("sha256");
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  make();
  writeFileSync(stamp, digest);
}

function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).sort();
}

if (!isInstalled()) {
  console.error("Installing dependencies…");
  // A global install of this folder runs this script with its own --global and --prefix still in the environment.
  run("npm ci --include=dev --ignore-scripts --global=false --location=project --prefix=.", [], { shell: true });
}

const schemaFiles = filesUnder("prisma").filter((path) => path.endsWith(".prisma"));
whenStale("src/store/generated/.stamp", [...schemaFiles, "scripts/schemas.mjs", "package-lock.json"], () => {
  // `generate` would download a schema engine that it never runs, so name any executable in its place.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
  const generate = (schema) =>
    run(process.execPath, ["node_modules/prisma/build/index.js", "generate", `--schema=${schema}`, "--no-hints"], {
      env,
    });
  rmSync("src/store/generated", { recursive: true, force: true });
  generate("prisma");
  writeFileSync("src/store/generated/postgresql.prisma", forPostgresql(storedSchema()));
  generate("src/store/generated/postgresql.prisma");
});

whenStale("dist/.stamp", ["tsconfig.json", "package-lock.json", "scripts/bundle.mjs", ...filesUnder("src")], () => {
  console.error("Compiling…");
  rmSync("dist", { recursive: true, force: true });
  run(process.execPath, ["node_modules/typescript-native/bin/tsc"]);
  run(process.execPath, ["scripts/bundle.mjs"]);
  copyFileSync("src/analysis/typescript/limited-tsc.sh", "dist/analysis/typescript/limited-tsc.sh");
  for (const path of ["dist/cli/main.js", "dist/analysis/typescript/limited-tsc.sh"]) chmodSync(path, 0o755);
});
