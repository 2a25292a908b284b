import { z } from "zod";
import { startAnalyst } from "../analysis/analyst.js";
import { checkBranch } from "../client/check-branch.js";
import { type OwnBranch, uncommittedIn, withOwnBranch } from "../client/own-branch.js";
import { waitForCard } from "../client/wait-for-card.js";
import { commitAt } from "../git/user-refs.js";
import { uncommitted } from "../messages/client.js";
import { waitedText } from "../messages/waited.js";
import { stateSchema } from "../model/card.js";
import type { LandReport } from "../model/land-report.js";
import { Rejection } from "../model/rejection.js";
import { verdictSchema } from "../model/verdict.js";
import { cardDetailSchema } from "../model/views.js";
import { waitOutcomeSchema } from "../model/wait-outcome.js";
import { overlapSchema } from "../model/work.js";
import { cleanupAfterLandingSchema } from "../model/worktree/cleanup.js";
import { BackgroundTasks, LONGEST_WAIT_SECONDS } from "./background-tasks.js";
import { branchInput, type ToolRegistry } from "./tool-registry.js";

const MOST_PATHS = 50;

const waitSeconds = z.number().min(1).max(LONGEST_WAIT_SECONDS).nullish().describe("How long to wait; 45 by default");

const completion = z.object({
  outcome: z.enum(["done", "blocked", "waiting"]),
  state: stateSchema.describe("The card's state"),
  branch: z.string(),
  pull: z.int().nullable(),
  commit: z.string().nullable().describe("When done: your work's commit on the target"),
  verdict: verdictSchema.nullable().describe("When blocked: each finding, with its next step"),
  waitsFor: z.string().nullable().describe("When waiting: for what"),
  reason: z.string().nullable().describe("Why it has not landed, and what to do"),
  worktree: cleanupAfterLandingSchema.nullable(),
});

export function addLandingTools(registry: ToolRegistry): void {
  const analyst = startAnalyst({ workers: 1 });
  const checks = new BackgroundTasks<Awaited<ReturnType<typeof checkBranch>>>();
  const landings = new BackgroundTasks<LandReport>({ isCancellable: true });
  registry.onClose(() => Promise.all([analyst.close(), checks.close(), landings.close()]).then(() => {}));

  /** The key names the head, so a call after a new commit starts a new task. */
  function locate(branch: string | null | undefined): Promise<OwnBranch & { key: string; repo: string }> {
    return withOwnBranch(registry.on(branch), async (_, own) => {
      const repo = own.worktree ?? registry.options.repo;
      return { ...own, repo, key: `${own.name} ${await commitAt({ path: repo }, `refs/heads/${own.name}`)}` };
    });
  }

  registry.add("check_integration", {
    title: "Check whether your branch would land",
    description:
      "Fetches the target, merges your commits into it in memory, and answers with the verdict: text conflicts, type errors that only the merge has, changed dependencies and more. It pushes nothing and changes no file. Only commits count. If it is blocked, do what each finding's `next` says: merge the fetched target into your branch, fix and commit. Never rebase.",
    input: z.strictObject(branchInput),
    output: {
      branch: z.string(),
      verdict: verdictSchema,
      conflicts: z.array(overlapSchema).describe("Other open work that overlaps yours"),
      uncommitted: z.array(z.string()).describe("Changed files that the verdict does not cover"),
    },
    annotations: { readOnlyHint: true },
    async run({ branch }, call) {
      const due = deadlineIn(LONGEST_WAIT_SECONDS);
      const own = await locate(branch);
      const progress = await checks.join(own.key, due(), call, () =>
        withOwnBranch(registry.on(own.name), (client) => checkBranch(client, own.repo, own.name, analyst.judge)),
      );
      if (!("result" in progress)) throw new Error("The check is still running. Call again to wait for it.");
      const { verdict, card } = progress.result;
      const paths = (await uncommittedIn(own)).slice(0, MOST_PATHS);
      return { branch: own.name, verdict, conflicts: card?.overlaps ?? [], uncommitted: paths };
    },
  });

  registry.add("complete_workspace_card", {
    title: "Land your branch",
    description:
      'Call this when all your work is committed; it replaces pushing, opening a pull request and merging. It pushes your branch, opens its pull request if there is none, asks to land, and waits up to 45 seconds. "done": `commit` is on the target, and you are finished. "blocked": follow each finding\'s `next` (fetch, merge the target into your branch, fix, commit), or `reason` if there is none, and call again. "waiting": the request stands, and it lands without you; call again to keep waiting. Calling twice is safe, and cancelling the call withdraws the request. Landing removes a managed worktree. Never rebase, push to the target or take a lock by hand: a target that has moved needs nothing from you.',
    input: z.strictObject({
      ...branchInput,
      title: z
        .string()
        .nullish()
        .describe("For a new pull request. By default your intent, or your last commit's subject"),
      description: z.string().nullish().describe("The body of a new pull request"),
      wait_seconds: waitSeconds,
    }),
    output: completion.shape,
    annotations: { destructiveHint: true, idempotentHint: true },
    async run({ branch, title, description, wait_seconds }, call) {
      const due = deadlineIn(wait_seconds ?? LONGEST_WAIT_SECONDS);
      const own = await locate(branch);
      const paths = await uncommittedIn(own);
      if (paths.length > 0) throw new Rejection("conflict", uncommitted(paths, own.repo));

      const request = { title: title ?? undefined, description: description ?? undefined };
      const progress = await landings.join(own.key, due(), call, (signal, onWait) =>
        withOwnBranch(registry.on(own.name), (client) => client.land(own.name, { ...request, signal, onWait })),
      );
      if ("result" in progress) return completionOf(progress.result);
      const waitsFor = progress.waitsFor ?? "being pushed and judged";
      // Until the card waits for something, the push may yet fail.
      const standing = progress.waitsFor
        ? "The request stands; call again to keep waiting."
        : "Call again to learn how that ends.";
      const reason = `It is ${waitsFor}. ${standing}`;
      const rest = { pull: progress.pull ?? null, commit: null, verdict: null, worktree: null };
      return { outcome: "waiting" as const, state: "queued" as const, branch: own.name, waitsFor, reason, ...rest };
    },
  });

  registry.add("wait_for_card", {
    title: "Wait for a branch to land",
    description:
      'Waits up to 45 seconds for any branch\'s card, and changes nothing. Use it in place of polling. "done": `commit` is on the target. "blocked" or "needs-agent": `reason`, `obstacles` and the `verdict` hold all that there is to do. "waiting": CI, a review or other work is still to come; call again.',
    input: z.strictObject({ ...branchInput, wait_seconds: waitSeconds }),
    output: { outcome: waitOutcomeSchema, reason: z.string(), ...cardDetailSchema.shape },
    annotations: { readOnlyHint: true },
    run({ branch, wait_seconds }, { signal, report }) {
      const due = deadlineIn(wait_seconds ?? LONGEST_WAIT_SECONDS);
      return withOwnBranch(registry.on(branch), async (client, { name }) => {
        const own = { repo: registry.options.repo, branch: name };
        const { outcome, card } = await waitForCard(client, own, { timeoutMs: due(), signal, onWait: report });
        return { outcome, reason: waitedText(outcome, card), ...card };
      });
    },
  });
}

function completionOf(report: LandReport): z.infer<typeof completion> {
  const { state, branch, pull = null, commit, verdict, reason, worktree } = report;
  const outcome = state === "done" ? "done" : state === "queued" || state === "integrating" ? "waiting" : "blocked";
  const waitsFor = outcome === "waiting" ? reason : null;
  return { outcome, state, branch, pull, commit, verdict, waitsFor, reason, worktree };
}

/** The returned function gives the milliseconds that are left. */
function deadlineIn(seconds: number): () => number {
  const due = performance.now() + seconds * 1000;
  return () => Math.max(0, due - performance.now());
}
