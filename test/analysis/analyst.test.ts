import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { open, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Limits, startAnalyst } from "../../src/analysis/analyst.js";
import { applyRules } from "../../src/analysis/apply-rules.js";
import type { Question } from "../../src/analysis/question.js";
import { type Rule, SizeLimitError } from "../../src/analysis/rule.js";
import { conflictMarker } from "../../src/analysis/rules/conflict-marker.js";
import { salvage } from "../../src/analysis/salvage.js";
import { startWorkerPool } from "../../src/analysis/worker-pool.js";
import { GitError } from "../../src/git/run.js";
import { check } from "../../src/guard/observe/check.js";
import type { RuleLevels } from "../../src/model/rules.js";
import { outlineOf } from "../support/findings.js";
import { type Edits, WorkTree } from "../support/work-tree.js";

const marked = { "notes.txt": "<<<<<<< HEAD\n" };
const MARKER = "block conflict-marker notes.txt:1";

function analystWith(limits: Partial<Limits>) {
  const analyst = startAnalyst({ workers: 1, ...limits });
  onTestFinished(() => analyst.close());
  return analyst;
}

async function asking(edits: Partial<Record<"base" | "target" | "head", Edits>> = {}, rules: RuleLevels = {}) {
  const tree = await WorkTree.create();
  await tree.commit({ a: "1\n" });
  const base = await tree.commit(edits.base ?? {});
  const target = await tree.commit(edits.target ?? {});
  await tree.startBranch("task", base);
  const head = await tree.commit(edits.head ?? marked);
  const question: Question = {
    git: { path: join(tree.path, ".git") },
    target,
    head,
    targetName: { branch: "main" },
    settings: { rules, ignore: [] },
    settingsProblems: [],
    targetHoldsSettings: true,
    formerTips: [],
    squashedHeads: [],
    earlierHeads: [],
    description: "",
  };
  return { tree, base, question };
}

/** Both sides edit a JSON file whose keys lie so deep that their paths take far more memory than its text. */
function askingMuch(keys: number) {
  const entries = Array.from({ length: keys }, (_, index) => `"${index}": 0`).join(",\n");
  const deep = `${"[".repeat(1000)}{${entries}}${"]".repeat(1000)}`;
  return asking({
    base: { "big.json": `{"first": 1,\n"deep": ${deep},\n"last": 1}\n` },
    target: { "big.json": ['"first": 1', '"first": 2'] },
    head: { "big.json": ['"last": 1', '"last": 2'], ...marked },
  });
}

/** git waits for ever to read an object that is a pipe, until a writer comes and goes. */
async function askingInVain() {
  const { tree, question } = await asking();
  const pipe = await objectFile(tree, "task:notes.txt");
  await tree.shell(`rm -f '${pipe}' && mkfifo '${pipe}'`);
  onTestFinished(async () => {
    const writer = await open(pipe, "r+");
    await rm(pipe);
    await writer.close();
  });
  return question;
}

/** Resolves once a worker that has yet to start says that it has begun this rule. */
function workerReaches(rule: string) {
  return new Promise<void>((resolve) => {
    const watch = ({ process: child }) =>
      child.on("message", ({ payload }) => payload?.progress?.pending[0] === rule && resolve());
    subscribe("child_process", watch);
    onTestFinished(() => void unsubscribe("child_process", watch));
  });
}

async function objectFile(tree: WorkTree, name: string) {
  const oid = await tree.git("rev-parse", name);
  return join(tree.path, ".git/objects", oid.slice(0, 2), oid.slice(2));
}

test("answers a question once, until it is asked afresh or forgotten", async () => {
  const [analyst, { question }] = [analystWith({}), await asking()];
  const [first, concurrent] = await Promise.all([analyst.judge(question), analyst.judge({ ...question })]);
  expect(outlineOf(first)).toEqual([MARKER]);
  expect(concurrent).toBe(first);
  expect(await analyst.judge(question)).toBe(first);

  const second = await analyst.judge(question, { afresh: true });
  expect(second).not.toBe(first);
  const underWay = analyst.judge(question, { afresh: true });
  analyst.forget();
  expect(await underWay).not.toBe(await analyst.judge(question));
});

test("remembers no more than its cache holds", async () => {
  const [analyst, { question }] = [analystWith({ cacheBytes: 1000 }), await asking()];
  const first = await analyst.judge(question);
  expect(await analyst.judge(question)).toBe(first);
  await analyst.judge({ ...question, description: "another" });
  expect(await analyst.judge(question)).not.toBe(first);
});

test("a landing is answered while previews hold every worker, also one that was waiting as a preview", async () => {
  const [analyst, stuck, { question }] = [analystWith({}), await askingInVain(), await asking()];
  const answered: string[] = [];
  const ask = (description: string, urgent = false) =>
    analyst.judge({ ...question, description }, { urgent }).then(() => answered.push(description));
  void Promise.allSettled([analyst.judge(stuck).then(() => answered.push("stuck")), ask("preview"), ask("promoted")]);

  await Promise.all([ask("promoted", true), ask("landing", true)]);

  expect(answered).toEqual(["promoted", "promoted", "landing"]);
});

test("at the memory limit it keeps earlier findings, and a new worker answers the next question", async () => {
  const [analyst, { question, base, tree }] = [analystWith({ memoryMb: 200 }), await askingMuch(60_000)];
  const [verdict, next] = await Promise.all([analyst.judge(question), analyst.judge((await asking()).question)]);
  expect(outlineOf(verdict)).toEqual([MARKER, "block analysis-incomplete"]);
  expect(verdict.findings[1]?.message).toMatch(/memory limit of 200 MB, so `duplicate-key`/);
  expect(verdict).toMatchObject({
    base,
    tree: await tree.git("merge-tree", "main", "task"),
    unchecked: [{ path: "." }],
  });
  expect(outlineOf(next)).toEqual([MARKER]);
});

test("stops a worker that hangs, and gives the question behind it its full time", async () => {
  const [analyst, stuck, sound] = [analystWith({ timeMs: 600_000 }), await askingInVain(), await asking()];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const hanging = workerReaches("conflict-marker");
  const answers = Promise.all([analyst.judge(stuck), analyst.judge(sound.question)]);
  await hanging;

  vi.advanceTimersByTime(600_000);

  const [first, second] = await answers;
  expect(first.findings).toMatchObject([
    { message: expect.stringMatching(/time limit of 600 s, so `conflict-marker`/) },
  ]);
  expect(outlineOf(second)).toEqual([MARKER]);
});

test("with no time at all it still gives the true merge, and asks again later", async () => {
  const [analyst, { question, base, tree }] = [
    analystWith({ timeMs: 1, retryAfterMs: 1 }),
    await asking({}, { "analysis-incomplete": "warn" }),
  ];
  const verdict = await analyst.judge(question);
  expect(outlineOf(verdict)).toEqual(["warn analysis-incomplete"]);
  expect(verdict).toMatchObject({ base, tree: await tree.git("merge-tree", "main", "task") });
  await analyst.judge({ ...question, description: "meanwhile" });
  expect(await analyst.judge(question)).not.toBe(verdict);
});

test("a limit never hides a text conflict", async () => {
  const { question } = await asking({ target: { a: "2\n" }, head: { a: "3\n" } }, { "analysis-incomplete": "off" });
  const verdict = await analystWith({ timeMs: 1 }).judge(question);
  expect(verdict).toMatchObject({ outcome: "blocked", tree: null, findings: [{ rule: "text-conflict" }] });
  expect(verdict.unchecked.at(-1)?.reason).toContain("time limit");
});

test("a failure of git on the merge itself is thrown, and is not remembered", async () => {
  const [analyst, { question, tree }] = [analystWith({}), await asking()];
  await tree.shell("mv .git/objects away");
  await expect(analyst.judge(question)).rejects.toThrow(GitError);
  await tree.shell("mv away .git/objects");
  expect(outlineOf(await analyst.judge(question))).toEqual([MARKER]);
});

test("a rule that crashes costs only its own findings", async () => {
  const { question, tree } = await asking({
    base: { "b.txt": "1\n" },
    head: { "b.txt": "2\n", "migrations/1_b.sql": "" },
    target: { "migrations/1_a.sql": "" },
  });
  await rm(await objectFile(tree, "task:b.txt"));
  const { findings } = await analystWith({}).judge(question);
  expect(findings).toContainEqual(expect.objectContaining({ rule: "migration-collision" }));
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "analysis-incomplete", message: expect.stringContaining("crashed") }),
  );
});

test("a merge that git failed to make blocks no card, though the disk has room again", async () => {
  const { question } = await asking();
  const pool = startWorkerPool({ workers: 1, timeMs: 60_000, memoryMb: 512 }, question.git.path);
  onTestFinished(pool.close);
  const { setback } = await pool.run("analyse", { ...question, head: "1".repeat(40) });

  await expect(salvage(question, setback)).rejects.toThrow(GitError);
  expect(await salvage(question, { kind: "crash", detail: "a resolver threw" })).toMatchObject({ isComplete: false });
});

test("a rule reports a size limit by throwing", async () => {
  const greedy: Rule = { name: "same-symbol", check: () => Promise.reject(new SizeLimitError("more than 9 files")) };
  const { verdict, isComplete } = await applyRules([greedy, conflictMarker], (await asking()).question);
  expect(isComplete).toBe(false);
  expect(outlineOf(verdict)).toEqual([MARKER, "block analysis-incomplete"]);
  expect(verdict.findings[1]?.message).toBe(
    "The analysis hit a size limit (more than 9 files), so `same-symbol` did not finish.",
  );
});

test("closing rejects what is running and what is waiting", async () => {
  const [analyst, { question }] = [analystWith({}), await asking()];
  const answers = Promise.allSettled(["one", "two"].map((description) => analyst.judge({ ...question, description })));
  await analyst.close();
  expect(await answers).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
});

test("closing ends although Ctrl-C has killed an idle worker", async () => {
  const [analyst, { question }] = [analystWith({}), await asking()];
  const children = [];
  const note = ({ process }) => void children.push(process);
  subscribe("child_process", note);
  await analyst.judge(question).finally(() => unsubscribe("child_process", note));
  const worker = children.find(({ spawnfile }) => spawnfile === process.execPath);
  process.kill(worker.pid, "SIGINT");
  await once(worker, "exit");

  await expect(analyst.close()).resolves.toBeUndefined();
});

test("check starts a worker of its own", async () => {
  const { tree } = await asking();
  expect(outlineOf(await check({ repo: tree.path, head: "task", target: "main" }))).toEqual([MARKER]);
});
