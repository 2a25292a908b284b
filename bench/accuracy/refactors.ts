import { exec } from "node:child_process";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Analyst, startAnalyst } from "../../src/analysis/analyst.js";
import { questionOf } from "../../src/analysis/question.js";
import { digest } from "../../src/analysis/symbols/facet.js";
import { grouped } from "../../src/analysis/symbols/maps.js";
import { createCommit } from "../../src/git/commits.js";
import { type GitDir, git, gitLines } from "../../src/git/git-dir.js";
import { listFiles } from "../../src/git/trees.js";
import { openUserRepository, resolveCommit, withBorrowedObjects } from "../../src/git/user-repository.js";
import { DEFAULT_SETTINGS } from "../../src/model/settings.js";
import { blocks, type Verdict } from "../../src/model/verdict.js";
import { findingLine } from "../report.js";
import { type Refactor, refactorsIn } from "./refactor-kinds.js";

const ERROR = /^(\S.*?)\(\d+,\d+\): error (TS\d+: .*)$/gm;

export interface RefactorOptions {
  compile: string;
  generate?: string;
  under: string[];
  count: number;
  alone?: boolean;
}

interface Experiment {
  checkout: string;
  dir: GitDir;
  base: string;
  options: RefactorOptions;
  analyst: Analyst;
  texts: Map<string, string>;
  /** What the compiler says of the checkout as it is. */
  known: Set<string>;
}

/**
 * The target changes one definition, and the head adds a copy of a file that uses it. The user's compiler judges each
 * pair in the checkout, and the Guard judges it with no `node_modules`.
 */
export async function refactors(checkout: string, options: RefactorOptions): Promise<void> {
  const repository = await openUserRepository(checkout);
  const base = (await resolveCommit(repository, "HEAD")) ?? "HEAD";
  const analyst = startAnalyst({ workers: 1 });
  const rows: Record<string, Record<string, number>> = {};
  await withBorrowedObjects(repository, async (dir) => {
    const paths = (await listFiles(dir, base, options.under))
      .map(({ path }) => path)
      .filter((path) => /\.(tsx?|prisma)$/.test(path));
    const texts = new Map<string, string>();
    for (const path of paths) texts.set(path, await readFile(join(checkout, path), "utf8"));
    const known = new Set((await errorsIn(checkout, options)).map(String));
    let conflicts = 0;
    for (const refactor of inTurns([...texts].flatMap(([path, text]) => refactorsIn(path, text)))) {
      const outcomes = await tryOut({ checkout, dir, base, options, analyst, texts, known }, refactor);
      if (outcomes.length > 0)
        console.log(`${refactor.kind} ${refactor.name} in ${refactor.path}: ${outcomes.join(", ")}`);
      for (const row of [refactor.kind, "all"]) {
        for (const outcome of outcomes) rows[row] = { ...rows[row], [outcome]: (rows[row]?.[outcome] ?? 0) + 1 };
      }
      if (outcomes.includes("rejected") && ++conflicts >= options.count) break;
    }
  }).finally(analyst.close);
  console.table(rows);
}

/** One of each kind in turn, in an order that depends on their names alone. */
function inTurns(all: Refactor[]): Refactor[] {
  const rank = ({ path, name }: Refactor) => digest(path + name);
  const kinds = [
    ...grouped(
      all.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1)),
      ({ kind }) => kind,
    ).values(),
  ];
  return kinds
    .flatMap((some) => some.map((refactor, turn) => ({ refactor, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ refactor }) => refactor);
}

async function tryOut(experiment: Experiment, { path, name, text }: Refactor): Promise<string[]> {
  const { checkout, options, texts, known } = experiment;
  const users = [...texts].flatMap(([file, code]) =>
    file !== path && /\.tsx?$/.test(file) && code.includes(name) ? file : [],
  );
  if (users.length === 0) return [];
  const { broken, original, copy, isRejected } = await withFile(experiment, path, text, async () => {
    const broken = (await errorsIn(checkout, options)).filter((error) => !known.has(String(error)));
    const original = broken.map(([file]) => file).find((file) => file !== path && texts.has(file)) ?? users[0] ?? "";
    const copy = original.replace(/(\.\w+)+$/, "-copy$&");
    const compile = () => errorsIn(checkout, options);
    const inCopy = broken.length === 0 ? [] : await withFile(experiment, copy, texts.get(original) ?? "", compile);
    const isRejected = inCopy.some(([file, message]) => file === copy && !known.has(String([original, message])));
    return { broken, original, copy, isRejected };
  });

  const [target, head] = [
    await commitOn(experiment, path, text),
    await commitOn(experiment, copy, texts.get(original) ?? ""),
  ];
  const merged = await verdictOn(experiment, target, head);
  const conflicts = merged.findings.filter((finding) => blocks(finding) && finding.rule === "type-conflict");
  const isCaught = conflicts.some(
    (finding) => finding.path === copy && finding.causes.some(({ commit }) => commit === target),
  );
  if (isCaught !== isRejected) explain(merged);
  const facts = {
    rejected: isRejected,
    blocked: isRejected && isCaught,
    safe: !isRejected,
    "safe, blocked": !isRejected && conflicts.length > 0,
    "safe, warned": !isRejected && merged.findings.some(({ rule }) => rule === "inferred-dependency"),
    ...(options.alone && (await judgeAlone(experiment, target, broken[0]))),
  };
  return Object.entries(facts).flatMap(([fact, holds]) => (holds ? fact : []));
}

/** The refactor as a branch of its own, which leaves its users broken if the compiler gave an `error`. */
async function judgeAlone(experiment: Experiment, head: string, error?: string[]): Promise<Record<string, boolean>> {
  const verdict = await verdictOn(experiment, experiment.base, head);
  const isBlocked = verdict.findings.some((finding) => blocks(finding) && finding.rule === "type-error");
  const isRejected = error !== undefined;
  if (isBlocked !== isRejected) explain(verdict, error);
  return {
    "alone: rejected": isRejected,
    "alone: blocked": isRejected && isBlocked,
    "alone: safe, blocked": !isRejected && isBlocked,
  };
}

function explain({ findings, unchecked }: Verdict, error?: string[]): void {
  if (error) console.log(`  compiler: ${error.join(" ")}`);
  for (const finding of findings.slice(0, 3)) console.log(findingLine(finding));
  for (const { path, reason } of unchecked) console.log(`  unchecked ${path}: ${reason}`);
}

function run(cwd: string, command: string): Promise<string> {
  return new Promise((resolve) => exec(command, { cwd, maxBuffer: 2 ** 28 }, (_, stdout) => resolve(stdout)));
}

/** Each error's file and message. */
async function errorsIn(checkout: string, { compile }: RefactorOptions): Promise<[string, string][]> {
  return [...(await run(checkout, compile)).matchAll(ERROR)].map(([, path = "", message = ""]) => [path, message]);
}

/** Runs `work` with one file of the checkout changed or added. */
async function withFile<Result>(
  { checkout, options, texts }: Experiment,
  path: string,
  text: string,
  work: () => Promise<Result>,
): Promise<Result> {
  async function write(content: string | undefined): Promise<void> {
    await (content === undefined ? rm(join(checkout, path)) : writeFile(join(checkout, path), content));
    if (options.generate && path.endsWith(".prisma")) await run(checkout, options.generate);
  }
  await write(text);
  return work().finally(() => write(texts.get(path)));
}

async function commitOn({ dir, base }: Experiment, path: string, input: string): Promise<string> {
  await git(dir, ["read-tree", base]);
  const [oid] = await gitLines(dir, ["hash-object", "-w", "--stdin"], { input });
  await git(dir, ["update-index", "--add", "--cacheinfo", `100644,${oid},${path}`]);
  const [tree = ""] = await gitLines(dir, ["write-tree", "--missing-ok"]);
  return createCommit(dir, { tree, parents: [base], message: "Change a file", author: { name: "Bench", email: "" } });
}

function verdictOn({ dir, analyst }: Experiment, target: string, head: string): Promise<Verdict> {
  const setting = { git: dir, targetName: { branch: "main" }, settings: DEFAULT_SETTINGS };
  return analyst.judge(questionOf({ ...setting, target, head }));
}
