import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { canAffectTypes } from "../src/analysis/typescript/file-kinds.js";
import { type GitDir, git, gitFields } from "../src/git/git-dir.js";
import { type Cost, measured } from "./cost.js";

export type Compiler = "typescript-native" | "typescript";

// After an error in its options, tsc checks nothing. These two are gone in TypeScript 7, and no types are installed.
const OVERRIDES = { baseUrl: null, moduleResolution: "bundler", module: "esnext", types: [] };
const NO_OUTPUT = {
  noEmit: true,
  composite: false,
  incremental: false,
  emitDeclarationOnly: false,
  declaration: false,
};

/** The cost of a full check of a tree, with the first of `configs` that it has. The checkout is not counted. */
export async function fullCheck(dir: GitDir, tree: string, configs: string[], compiler: Compiler): Promise<Cost> {
  const folder = await checkOutSource(dir, tree);
  const config = configs.find((path) => existsSync(join(folder, path)));
  if (config === undefined)
    throw new Error(`The tree ${tree} has no ${configs.join(" or ")}. Name one with --project.`);
  const project = join(folder, config.replace(/json$/, "bench.json"));
  const compilerOptions = { ...OVERRIDES, ...NO_OUTPUT };
  await writeFile(project, JSON.stringify({ extends: join(folder, config), compilerOptions }));

  const tsc = fileURLToPath(new URL(`../node_modules/${compiler}/bin/tsc`, import.meta.url));
  const [output, cost] = await measured(() => runNode([tsc, "--project", project, "--extendedDiagnostics"]));
  if (!(Number(/^Check time:\s+([\d.]+)/m.exec(output)?.[1]) > 0) || /^(\S*\.json\S* )?error TS/m.test(output)) {
    throw new Error(`tsc did not check ${config} in ${tree}. Name another with --project.\n${output.slice(0, 1000)}`);
  }
  return cost;
}

/** Source alone, since a partial clone may lack the large assets. */
async function checkOutSource(dir: GitDir, tree: string): Promise<string> {
  const folder = join(dir.path, "checkout");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const inFolder = { cwd: folder, env: { GIT_WORK_TREE: folder } };
  await git(dir, ["read-tree", tree], inFolder);
  const paths = (await gitFields(dir, ["ls-files", "-z"], inFolder)).filter(canAffectTypes);
  await git(dir, ["checkout-index", "-z", "--stdin"], { ...inFolder, input: paths.join("\0") });
  return folder;
}

/** What it printed. A compiler that finds errors and a check that blocks both exit non-zero, which is no fault here. */
export function runNode(args: string[]): Promise<string> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { maxBuffer: 2 ** 28 }, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}
