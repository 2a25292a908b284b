import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { canAffectTypes } from "../src/analysis/typescript/file-kinds.js";
import { type GitDir, git, gitFields } from "../src/git/git-dir.js";
import { type Cost, measured } from "./cost.js";

// After an error in its options, tsc checks nothing. These two are gone in TypeScript 7.
const OVERRIDES = { baseUrl: null, moduleResolution: "bundler", module: "esnext" };
const NO_OUTPUT = {
  noEmit: true,
  composite: false,
  incremental: false,
  emitDeclarationOnly: false,
  declaration: false,
};

/**
 * The cost of a full check of a tree by the native compiler, with the first of `configs` that it has. The checkout is not counted. It
 * gets the `node_modules` of `installed`, or else no types at all.
 */
export async function fullCheck(dir: GitDir, tree: string, configs: string[], installed?: string): Promise<Cost> {
  const folder = await checkOutSource(dir, tree, installed);
  const config = configs.find((path) => existsSync(join(folder, path)));
  if (config === undefined)
    throw new Error(`The tree ${tree} has no ${configs.join(" or ")}. Name one with --project.`);
  const project = join(folder, config.replace(/json$/, "bench.json"));
  const compilerOptions = { ...OVERRIDES, ...NO_OUTPUT, ...(installed === undefined && { types: [] }) };
  await writeFile(project, JSON.stringify({ extends: join(folder, config), compilerOptions }));

  const tsc = fileURLToPath(new URL("../node_modules/typescript-native/bin/tsc", import.meta.url));
  const [output, cost] = await measured(() => runNode([tsc, "--project", project, "--extendedDiagnostics"]));
  if (!(Number(/^Check time:\s+([\d.]+)/m.exec(output)?.[1]) > 0) || /^(\S*\.json\S* )?error TS/m.test(output)) {
    throw new Error(`tsc did not check ${config} in ${tree}. Name another with --project.\n${output.slice(0, 1000)}`);
  }
  return cost;
}

/** Source alone, since a partial clone may lack the large assets. */
async function checkOutSource(dir: GitDir, tree: string, installed?: string): Promise<string> {
  const folder = join(dir.path, "checkout");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const inFolder = { cwd: folder, env: { GIT_WORK_TREE: folder } };
  await git(dir, ["read-tree", tree], inFolder);
  const paths = (await gitFields(dir, ["ls-files", "-z"], inFolder)).filter(canAffectTypes);
  await git(dir, ["checkout-index", "-z", "--stdin"], { ...inFolder, input: paths.join("\0") });
  for (const manifest of paths.filter((path) => /(^|\/)package\.json$/.test(path))) {
    const modules = join(dirname(manifest), "node_modules");
    if (installed !== undefined && existsSync(join(installed, modules))) {
      await symlink(resolve(installed, modules), join(folder, modules));
    }
  }
  return folder;
}

/** What it printed. A compiler that finds errors and a check that blocks both exit non-zero, which is no fault here. */
export function runNode(args: string[]): Promise<string> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { maxBuffer: 2 ** 28 }, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}
