// Carries out the steps of the real `plan` in a simulated world, as `guard/integrate/` does in the real one.
import { endOf, type Outcome, type PastAttempt } from "../../src/model/attempt.js";
import type { Card } from "../../src/model/card.js";
import { termsOf } from "../../src/model/declarations/on-card.js";
import { methodOf } from "../../src/model/landing-method.js";
import { plan } from "../../src/model/plan/plan.js";
import type { BuildStep, OpenAttempt, Step, TestResult } from "../../src/model/plan/queue.js";
import { basesToRead } from "../../src/model/plan/test-record.js";
import { settingsSchema, verdictPartOf } from "../../src/model/settings.js";
import { readyCard } from "../model/cards.js";
import type { Policy, Run } from "./simulated-ci.js";

const HISTORY = 100;

export const train: Policy = (world) => {
  const checks = { parallel_runs: world.load.parallelRuns, timeout_minutes: 1440 };
  const settings = settingsSchema.parse({ test_merge: true, checks });
  const blank = { target: "main", method: methodOf(settings), judgedUnder: verdictPartOf(settings) };
  const cards: Card[] = [];
  const cardOf = (number: number) => (cards[number] ??= readyCard(String(number)));
  const terms = termsOf(cardOf(0).declarations);
  const runs = new Map<OpenAttempt, Run | undefined>();
  const history: PastAttempt[] = [];
  let [tip, commits] = ["start", 0];

  function resultOf(run: Run): TestResult {
    if (!world.hasEnded(run)) return { kind: "pending", names: ["test"], hasStarted: true };
    return run.passes ? { kind: "passed" } : { kind: "failed", checks: [{ name: "test" }] };
  }

  /** The target is always green. Where its last pass is in doubt, it takes a run of the bare tip to show that. */
  function readBases(waiting: Card[]) {
    const own = [...runs.keys()].find(({ links }) => links.length === 0)?.ci;
    const silence: TestResult = { kind: "pending", names: ["test"], hasStarted: false };
    return new Map<string, TestResult>(
      basesToRead(history, waiting).map(({ commit, passedSince }) => [
        commit,
        passedSince > 0 ? (own ?? silence) : { kind: "passed" },
      ]),
    );
  }

  function build({ onto, groups, limit }: BuildStep) {
    const added = groups.flat().slice(0, limit);
    const links = added.map(({ id, head, retries }) => ({
      cardId: id,
      head,
      terms,
      retries,
      commit: `commit ${commits++}`,
    }));
    const chain = { links: [...(onto?.links ?? []), ...links], cards: [...(onto?.cards ?? []), ...added] };
    const attempt = {
      ...blank,
      ...chain,
      tip,
      stage: "built",
      testedSince: null,
      isIndivisible: chain.links.length <= 1,
    };
    runs.set(attempt as OpenAttempt, undefined);
  }

  function settle(attempt: OpenAttempt, outcome: Outcome) {
    const run = runs.get(attempt);
    if (run) world.cancel(run);
    runs.delete(attempt);
    const hasPassed = outcome.kind === "landed" || outcome.kind === "passed";
    const testedUntil = hasPassed || outcome.kind === "tests-failed" ? world.now : null;
    history.unshift({ ...attempt, outcome, hasPassed, testedUntil });
    history.length = Math.min(history.length, HISTORY);
  }

  function push(attempt: OpenAttempt) {
    world.land(runs.get(attempt));
    settle(attempt, { kind: "landed" });
    tip = endOf(attempt);
    for (const card of attempt.cards) card.request = null;
    for (const other of runs.keys()) {
      const landed = other.links.findIndex(({ commit }) => commit === tip) + 1;
      const links = other.links.slice(landed);
      if (landed > 0)
        Object.assign(other, { tip, links, cards: other.cards.slice(landed), isIndivisible: links.length === 1 });
    }
  }

  function carryOut(step: Step) {
    if (step.kind === "build") return build(step);
    if (step.kind === "test-target") return build({ groups: [], limit: 0 } as BuildStep);
    if (step.kind === "push") return push(step.attempt);
    if (step.kind === "drop") return settle(step.attempt, step.outcome);
    if (step.kind === "test") {
      runs.set(step.attempt, world.start(step.attempt.cards.map(({ id }) => Number(id))));
      return Object.assign(step.attempt, { stage: "testing", testedSince: world.now });
    }
    if (step.kind !== "block") throw new Error(`Nothing in the simulation calls for a step of the kind ${step.kind}.`);
    step.card.refusal = step.refusal;
    const number = Number(step.card.id);
    world.block(number);
    cards[number] = { ...readyCard(step.card.id), retries: step.card.retries + 1 };
  }

  return () => {
    for (;;) {
      for (const [attempt, run] of runs) attempt.ci = run && resultOf(run);
      const waiting = [...world.waiting].map((number) => ({ card: cardOf(number) }));
      const bases = readBases(waiting.map(({ card }) => card));
      const queue = {
        tip,
        settings,
        attempts: [...runs.keys()],
        waiting,
        parents: new Map(),
        history,
        bases,
        landsSingly: false,
      };
      const steps = plan(queue, world.now);
      world.wakeAt = steps[0].until;
      if (steps[0].kind === "wait") return;
      for (const step of steps) carryOut(step);
    }
  };
};
