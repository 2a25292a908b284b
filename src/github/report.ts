import type { PlaceReader } from "../guard/host.js";
import { type CheckRun, checkRunFor } from "../messages/check-run.js";
import { commentOn } from "../messages/comment.js";
import { type Card, verdictOn } from "../model/card.js";
import { CHECK_NAME } from "../model/ci/required.js";
import { LABELS } from "../model/labels.js";
import { type Wait, waitOf, waitsOf } from "../model/waits.js";
import type { Surface } from "../store/reports.js";
import type { Db } from "../store/store.js";
import { undefinedIfMissing } from "./http.js";
import { setLabel } from "./labels.js";
import { digestOf, Posted } from "./posted.js";
import { type Api, pullOf } from "./shapes.js";

const COMMENT_MARK = "<!-- integration-guard -->";

const BUTTONS = {
  land: { identifier: "land", label: "Land", description: "Land when clear and green" },
  retry: { identifier: "retry", label: "Retry", description: "Judge it and try again" },
};

/** For this long, a check that shows such a wait is not edited to show another wait for CI. */
const CI_PATIENCE_MS: Partial<Record<Wait["kind"], number>> = { "first-check": 120_000, "pending-checks": 15 * 60_000 };
/** A card that is ready has usually landed by then. */
const TURN_PATIENCE_MS = 30_000;
/** These end by themselves, so a step from one to the next is only progress. */
const PASSING = new Set<Wait["kind"]>(["first-check", "pending-checks", "turn", "testing"]);

/** Each surface is written by itself, so one that GitHub refuses does not keep the others stale. */
export async function reportOnPull(
  api: Api,
  db: Db,
  card: Card,
  readPlace: PlaceReader,
  isBusy: boolean,
): Promise<"shown" | "put-off"> {
  if (card.pull === null) return "shown";
  const posted = await Posted.load(db, { repositoryId: card.repositoryId, subject: card.subject });
  const errors: unknown[] = [];
  const isPutOff = isTooSoon(posted, card, isBusy);
  for (const write of [writeComment, ...(isPutOff ? [] : [writeCheckRun]), writeLabels]) {
    await write(api, posted, card, readPlace).catch((error: unknown) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
  return isPutOff ? "put-off" : "shown";
}

/** A commit that is no card's head is judged once, so its check is never edited. */
export async function reportOnCommit(
  { octokit, repo }: Api,
  posted: Posted,
  head_sha: string,
  run: CheckRun,
): Promise<void> {
  if (posted.shows("check")) return;
  await posted.update("check", run.title, async () => {
    const { title, summary, text } = run;
    const result = { status: "completed", conclusion: conclusionOf(run), output: { title, summary, text } } as const;
    return { id: (await octokit.checks.create({ ...repo, name: CHECK_NAME, head_sha, ...result })).data.id };
  });
}

/** Each CI job that ends would cost a write, and so would the moment between the last of them and the landing. */
function isTooSoon(posted: Posted, card: Card, isBusy: boolean): boolean {
  const shown = posted.outdated("check", shownOf(card));
  const wait = waitKindOf(card);
  if (wait === undefined || shown?.gist !== gistOf(card)) return false;
  if (isBusy && PASSING.has(wait) && shown.goodUntil !== undefined) return true;
  if (wait === "turn") return Math.abs(Date.now() - card.readAt) < TURN_PATIENCE_MS;
  return wait in CI_PATIENCE_MS && Date.now() < (shown.goodUntil ?? 0);
}

function waitKindOf(card: Card): Wait["kind"] | undefined {
  return card.state === "queued" || card.state === "integrating" ? waitOf(card).kind : undefined;
}

/** A new head, a new finding and a new wait for anything but CI are never put off. */
function gistOf(card: Card): string {
  const further = waitsOf(card)
    .slice(1)
    .filter(({ kind }) => !(kind in CI_PATIENCE_MS));
  return digestOf([card.head, verdictOn(card)?.findings.map(({ id, severity }) => [id, severity]), ...further]);
}

/** Neither a moved tip, which the text names, nor a move within the queue or between its runs is worth a write. */
function shownOf(card: Card): unknown {
  const { text: _, ...run } = checkRunFor({ ...card, stage: null });
  return [card.head, run];
}

function conclusionOf({ isClear }: CheckRun): "success" | "failure" {
  return isClear ? "success" : "failure";
}

async function writeCheckRun(
  { octokit, repo, boardUrl }: Api,
  posted: Posted,
  card: Card,
  readPlace: PlaceReader,
): Promise<void> {
  if (card.state === "closed") return;
  await posted.update("check", shownOf(card), async (earlier) => {
    const run = checkRunFor(card, await readPlace());
    const output = { title: run.title, summary: run.summary, text: run.text };
    const progress = run.isPending
      ? ({ status: "in_progress" } as const)
      : ({ status: "completed", conclusion: conclusionOf(run) } as const);
    const common = { ...repo, ...progress, actions: run.buttons.map((button) => BUTTONS[button]) };
    const annotated = { ...output, annotations: annotationsOf(run) };
    // An update can only add annotations, so other annotations take a new run, which supersedes the last.
    // A pending run has none yet, and is always completed in place.
    const pending = digestOf([card.head, "pending"]);
    const fixed = run.isPending ? pending : digestOf([card.head, run.annotations]);
    const wasPending = earlier.fixed === pending;
    const { data } =
      earlier.id !== undefined && (earlier.fixed === fixed || wasPending)
        ? await octokit.checks.update({ ...common, check_run_id: earlier.id, output: wasPending ? annotated : output })
        : await octokit.checks.create({
            ...common,
            name: CHECK_NAME,
            head_sha: card.head,
            external_id: card.subject,
            details_url: boardUrl && `${boardUrl}/cards/${card.id}`,
            output: annotated,
          });
    const wait = waitKindOf(card) ?? "request";
    const goodUntil = PASSING.has(wait) ? Date.now() + (CI_PATIENCE_MS[wait] ?? 0) : undefined;
    return { id: data.id, fixed, gist: gistOf(card), goodUntil };
  });
}

function annotationsOf({ annotations }: CheckRun) {
  return annotations.map(({ path, line, endLine, isBlocking, title, message }) => ({
    path,
    start_line: line,
    end_line: endLine,
    annotation_level: isBlocking ? ("failure" as const) : ("warning" as const),
    title,
    message,
  }));
}

async function writeComment(api: Api, posted: Posted, card: Card): Promise<void> {
  const { octokit, repo } = api;
  const comment = commentOn(card);
  if (!comment.isNeeded && !posted.has("comment")) return;
  const body = `${COMMENT_MARK}\n${comment.body}`;
  const issue_number = pullOf(card.subject);
  await posted.update("comment", body, async (earlier): Promise<Surface> => {
    const comment_id = earlier.id ?? (await findOwnComment(api, issue_number));
    const edited =
      comment_id && (await octokit.issues.updateComment({ ...repo, comment_id, body }).catch(undefinedIfMissing));
    if (edited) return { id: comment_id };
    return comment.isNeeded
      ? { id: (await octokit.issues.createComment({ ...repo, issue_number, body })).data.id }
      : {};
  });
}

/** Anyone can copy the mark, so the comment must also be this App's. */
async function findOwnComment({ octokit, repo, appId }: Api, issue_number: number): Promise<number | undefined> {
  const comments = await octokit.paginate(octokit.issues.listComments, { ...repo, issue_number, per_page: 100 });
  return comments.find(
    (comment) => comment.performed_via_github_app?.id === appId && comment.body?.startsWith(COMMENT_MARK),
  )?.id;
}

async function writeLabels(api: Api, posted: Posted, card: Card): Promise<void> {
  const pull = pullOf(card.subject);
  const wanted = {
    [LABELS.blocked]: card.state === "blocked",
    [LABELS.overlap]: card.overlapping.collisions.length > 0,
    [LABELS.landed]: card.landing?.byGuard === true,
  };
  for (const [name, isOn] of Object.entries(wanted)) {
    if (isOn || posted.has(name))
      await posted.update(name, isOn, () => setLabel(api, pull, name, isOn).then(() => ({})));
  }
  if (card.isHoldOwed) await setLabel(api, pull, LABELS.hold, true);
  if (card.labelSpentAt !== null) await setLabel(api, pull, LABELS.ready, false);
}
