import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { type Analyst, startAnalyst } from "../src/analysis/analyst.js";
import { questionOf } from "../src/analysis/question.js";
import { type PastMerge, pastMerges } from "../src/analysis/replay/past-merges.js";
import { isScript } from "../src/analysis/typescript/file-kinds.js";
import type { GitDir } from "../src/git/git-dir.js";
import { mergeBases } from "../src/git/history.js";
import { GitError } from "../src/git/run.js";
import { diffTree, pathsOf } from "../src/git/trees.js";
import { openUserRepository, resolveCommit, withBorrowedObjects } from "../src/git/user-repository.js";
import { DEFAULT_SETTINGS } from "../src/model/settings.js";
import type { Verdict } from "../src/model/verdict.js";
import { fullCheck, runNode } from "./baseline.js";
import { type Cost, costOf, measured, withPeakMemory } from "./cost.js";
import { type BenchedMerge, printMerge, printSummary, type Replayed } from "./report.js";

interface Options {
  last: number;
  twoSided?: boolean;
  project: string[];
  baseline: boolean;
  installed?: string;
  cold?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command("merges", { isDefault: true })
    .description("replay a repository's past merges, each beside a full check by the native TypeScript compiler")
    .argument("<repository>", "a local clone, with refs/pull/*/head if it squashes its pull requests")
    .option("--last <n>", "how many merges", Number, 50)
    .option("--two-sided", "only merges in which both sides changed source")
    .option("--project <tsconfig...>", "what tsc checks: the first of these that a tree has", ["tsconfig.json"])
    .option("--installed <checkout>", "whose node_modules tsc gets")
    .option("--cold", "also run `check` on each, in a new process")
    .option("--no-baseline", "do not run tsc")
    .action(benchMerges);
}

async function benchMerges(path: string, options: Options): Promise<void> {
  const repository = await openUserRepository(path);

  const analyst = startAnalyst({ workers: 1 });

  await withBorrowedObjects(repository, async (git) => {
    const merges: BenchedMerge[] = [];
    const tip = (await resolveCommit(repository, "HEAD")) ?? "HEAD";
    for await (const past of pastMerges(repository, git, { name: "main", tip })) {
      const merge = await benched(git, past);
      if (merge && (merge.isTwoSided || !options.twoSided)) merges.unshift(merge);
      if (merges.length > options.last) break;
    }
    // One merge more than was asked for fills the caches, and is not counted.
    const [warmUp] = merges.splice(
      Math.max(
        0,
        merges.findIndex(({ isTwoSided }) => isTwoSided),
      ),
      1,
    );
    if (warmUp) await verdictOn(analyst, git, warmUp);

    const replayed = await replay(analyst, git, merges, { ...options, path });
    printSummary(
      "Both sides changed source",
      replayed.filter(({ isTwoSided }) => isTwoSided),
    );
    printSummary(
      "At most one side changed source",
      replayed.filter(({ isTwoSided }) => !isTwoSided),
    );
    console.log(`Left out for a text conflict or a missing object: ${merges.length - replayed.length}`);
    console.log(`Peak memory: ${Math.max(0, ...replayed.map(({ memoryMb }) => memoryMb))} MB`);
    await analyst.close();
  });
}

async function benched(git: GitDir, { commit, pull, target, heads }: PastMerge): Promise<BenchedMerge | undefined> {
  const [head] = heads;
  const [base] = head ? await mergeBases(git, target, head) : [];
  if (!head || !base) return undefined;
  const sides = await Promise.all([target, head].map((side) => diffTree(git, base, side)));
  const isTwoSided = sides.every((changes) => changes.flatMap(pathsOf).some(isScript));
  return { name: pull ? `#${pull}` : commit.slice(0, 10), target, head, isTwoSided };
}

async function replay(
  analyst: Analyst,
  git: GitDir,
  merges: BenchedMerge[],
  options: Options & { path: string },
): Promise<Replayed[]> {
  const replayed: Replayed[] = [];
  for (const merge of merges) {
    const [[verdict, cost], memoryMb] = await withPeakMemory(() => measured(() => verdictOn(analyst, git, merge)));
    if (!verdict?.tree) continue;
    const baseline = options.baseline
      ? await fullCheck(git, verdict.tree, options.project, options.installed)
      : undefined;
    const cold = options.cold ? await coldCheck(merge, options.path) : undefined;
    const result = { ...merge, verdict, cost, memoryMb, baseline, cold };
    printMerge(result);
    replayed.push(result);
  }
  return replayed;
}

async function verdictOn(
  analyst: Analyst,
  git: GitDir,
  { name, target, head }: BenchedMerge,
): Promise<Verdict | undefined> {
  const setting = { git, targetName: { branch: "main" }, settings: DEFAULT_SETTINGS };
  try {
    return await analyst.judge(questionOf({ ...setting, target, head }));
  } catch (error) {
    // A partial clone lacks some blobs.
    if (!(error instanceof GitError)) throw error;
    console.log(`${name}: ${error.message}`);
    return undefined;
  }
}

/** The `check` command in a process of its own. The warm verdict has filled the caches on disk. */
function coldCheck({ head, target }: BenchedMerge, path: string): Promise<Cost> {
  const cli = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
  return costOf(runNode, [cli, "check", head, "--target", target, "--repo", path]);
}
