import { exec } from "node:child_process";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Analyst, startAnalyst } from "../../src/analysis/analyst.js";
import { pastQuestion } from "../../src/analysis/replay/rejudge.js";
import { digest } from "../../src/analysis/symbols/facet.js";
import { grouped } from "../../src/analysis/symbols/maps.js";
import { type GitDir, git, gitLines } from "../../src/git/git-dir.js";
import { createCommit } from "../../src/git/merge.js";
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
}

interface Trial {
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
    const known = new Set((await errorsWith(checkout, options, {})).map(String));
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

async function tryOut(trial: Trial, { path, name, text }: Refactor): Promise<string[]> {
  const { checkout, options, texts, known, base } = trial;
  const users = [...texts].flatMap(([file, code]) =>
    file !== path && /\.tsx?$/.test(file) && code.includes(name) ? file : [],
  );
  if (users.length === 0) return [];
  const broken = (await errorsWith(checkout, options, { [path]: text })).filter((error) => !known.has(String(error)));
  const original = broken.map(([file]) => file).find((file) => file !== path && texts.has(file)) ?? users[0] ?? "";
  const copy = original.replace(/(\.\w+)+$/, "-copy$&");
  const added = { [copy]: texts.get(original) ?? "" };
  const inCopy = broken.length === 0 ? [] : await errorsWith(checkout, options, { [path]: text, ...added });
  const isRejected = inCopy.some(([file, message]) => file === copy && !known.has(String([original, message])));

  const [target, head] = [await commitOn(trial, { [path]: text }), await commitOn(trial, added)];
  const [merged, alone] = [await verdictOn(trial, target, head), await verdictOn(trial, base, target)];
  const conflicts = merged.findings.filter((finding) => blocks(finding) && finding.rule === "type-conflict");
  const isCaught = conflicts.some(
    (finding) => finding.path === copy && finding.causes.some(({ commit }) => commit === target),
  );
  const isStopped = alone.findings.some((finding) => blocks(finding) && finding.rule === "type-error");
  if (isCaught !== isRejected) explain(merged);
  if (isStopped !== broken.length > 0) explain(alone, broken[0]);
  const facts = {
    rejected: isRejected,
    blocked: isRejected && isCaught,
    safe: !isRejected,
    "safe, blocked": !isRejected && conflicts.length > 0,
    "safe, warned": !isRejected && merged.findings.some(({ rule }) => rule === "inferred-dependency"),
    "alone: rejected": broken.length > 0,
    "alone: blocked": broken.length > 0 && isStopped,
    "alone: safe, blocked": broken.length === 0 && isStopped,
  };
  return Object.entries(facts).flatMap(([fact, holds]) => (holds ? fact : []));
}

function explain({ findings, unchecked }: Verdict, error?: string[]): void {
  if (error) console.log(`  compiler: ${error.join(" ")}`);
  for (const finding of findings.slice(0, 3)) console.log(findingLine(finding));
  for (const { path, reason } of unchecked) console.log(`  unchecked ${path}: ${reason}`);
}

/** Each error's file and message, with some files changed for the while. */
async function errorsWith(
  cwd: string,
  options: RefactorOptions,
  files: Record<string, string>,
): Promise<[string, string][]> {
  const run = (command: string) =>
    new Promise<string>((resolve) => exec(command, { cwd, maxBuffer: 2 ** 28 }, (_, stdout) => resolve(stdout)));
  const generate = Object.keys(files).some((path) => path.endsWith(".prisma")) ? options.generate : undefined;
  const earlier = await Promise.all(Object.keys(files).map((path) => readFile(join(cwd, path)).catch(() => undefined)));
  try {
    for (const [path, text] of Object.entries(files)) await writeFile(join(cwd, path), text);
    if (generate) await run(generate);
    return [...(await run(options.compile)).matchAll(ERROR)].map(([, path = "", message = ""]) => [path, message]);
  } finally {
    for (const [index, path] of Object.keys(files).entries()) {
      const text = earlier[index];
      await (text ? writeFile(join(cwd, path), text) : rm(join(cwd, path)));
    }
    if (generate) await run(generate);
  }
}

async function commitOn({ dir, base }: Trial, files: Record<string, string>): Promise<string> {
  await git(dir, ["read-tree", base]);
  for (const [path, input] of Object.entries(files)) {
    const [oid] = await gitLines(dir, ["hash-object", "-w", "--stdin"], { input });
    await git(dir, ["update-index", "--add", "--cacheinfo", `100644,${oid},${path}`]);
  }
  const [tree = ""] = await gitLines(dir, ["write-tree", "--missing-ok"]);
  return createCommit(dir, { tree, parents: [base], message: "Change a file", author: { name: "Bench", email: "" } });
}

function verdictOn({ dir, analyst }: Trial, target: string, head: string): Promise<Verdict> {
  const setting = { git: dir, targetName: { branch: "main" }, settings: DEFAULT_SETTINGS };
  return analyst.judge(pastQuestion(setting, { target, head, description: "" }));
}
