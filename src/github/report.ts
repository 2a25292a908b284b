import { type CheckRun, checkRunFor } from "../messages/check-run.js";
import { commentOn } from "../messages/comment.js";
import type { Card } from "../model/card.js";
import { LABELS } from "../model/labels.js";
import type { Db } from "../store/store.js";
import { undefinedIfMissing } from "./app.js";
import { setLabel } from "./labels.js";
import { digestOf, Posted, type Surface } from "./posted.js";
import { type Api, CHECK_NAME, pullOf } from "./shapes.js";

const COMMENT_MARK = "<!-- integration-guard -->";

const BUTTONS = {
  land: { identifier: "land", label: "Land", description: "Land when clear and green" },
  retry: { identifier: "retry", label: "Retry", description: "Judge it and try again" },
};

/** Each surface is written by itself, so one that GitHub refuses does not keep the others stale. */
export async function reportOnPull(api: Api, db: Db, card: Card): Promise<void> {
  if (card.pull === null) return;
  const posted = await Posted.load(db, { repositoryId: card.repositoryId, subject: card.subject });
  const errors: unknown[] = [];
  for (const write of [writeComment, writeCheckRun, writeLabels]) {
    await write(api, posted, card).catch((error: unknown) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}

async function writeCheckRun({ octokit, repo }: Api, posted: Posted, card: Card): Promise<void> {
  if (card.state === "closed") return;
  const { text, ...run } = checkRunFor(card);
  // The text names the target's tip. A tip that moves and changes nothing else is not worth a write.
  await posted.update("check", [card.head, run], async (earlier) => {
    const output = { title: run.title, summary: run.summary, text };
    const conclusion = run.isClear ? ("success" as const) : ("failure" as const);
    const common = { ...repo, conclusion, actions: run.buttons.map((button) => BUTTONS[button]) };
    // An update can only add annotations, so other annotations take a new run, which supersedes the last.
    const fixed = digestOf([card.head, run.annotations]);
    const { data } =
      earlier.id !== undefined && earlier.fixed === fixed
        ? await octokit.checks.update({ ...common, check_run_id: earlier.id, output })
        : await octokit.checks.create({
            ...common,
            name: CHECK_NAME,
            head_sha: card.head,
            status: "completed",
            external_id: card.subject,
            output: { ...output, annotations: annotationsOf(run) },
          });
    return { id: data.id, fixed };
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
    [LABELS.overlap]: card.company.collisions.length > 0,
    [LABELS.landed]: card.landing?.byGuard === true,
  };
  for (const [name, isOn] of Object.entries(wanted)) {
    if (isOn || posted.has(name))
      await posted.update(name, isOn, () => setLabel(api, pull, name, isOn).then(() => ({})));
  }
  if (card.labelSpentAt !== null) await setLabel(api, pull, LABELS.ready, false);
}
