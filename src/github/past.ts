// What GitHub remembers of a pull request's past, for when a webhook did not tell us.
import type { Command } from "../model/command.js";
import type { HostTime, Push, Timeline, TimelineEvent } from "../model/facts.js";
import { LABELS } from "../model/labels.js";
import { undefinedIfMissing } from "./http.js";
import { type Api, actorOf, commandsOf, isLabel, pullOf } from "./shapes.js";

export async function readCommands({ octokit, repo }: Api, subject: string): Promise<Command[]> {
  const query = { ...repo, issue_number: pullOf(subject), per_page: 100 };
  const comments = await octokit.paginate(octokit.issues.listComments, query);
  // An edited comment keeps its author's name, whoever changed its words.
  return comments.filter((comment) => comment.updated_at === comment.created_at).flatMap(commandsOf);
}

export async function readTimeline({ octokit, repo, slug }: Api, subject: string): Promise<Timeline> {
  const query = { ...repo, issue_number: pullOf(subject), per_page: 100 };
  const timeline: Timeline = {};
  for (const entry of await octokit.paginate(octokit.issues.listEvents, query)) {
    const { event, actor, created_at } = entry;
    const happening: TimelineEvent = { actor: actorOf(actor), at: Date.parse(created_at) };
    const isGuard = actor?.login === `${await slug()}[bot]`;
    if (event === "base_ref_changed" || event === "automatic_base_change_succeeded") timeline.baseChanged = happening;
    if (event === "reopened") timeline.baseChanged = undefined;
    if ("label" in entry && isLabel(entry.label, LABELS.ready)) {
      timeline.labelled = event === "labeled" ? happening : undefined;
      if (event === "unlabeled" && !isGuard) timeline.unlabelled = happening;
    } else if ("label" in entry && isLabel(entry.label, LABELS.hold)) {
      [timeline.held, timeline.unheld] = event === "labeled" ? [happening] : [undefined, happening];
    } else if (event === "ready_for_review") timeline.undrafted = happening;
    else if (event === "head_ref_force_pushed") timeline.forcePushed = happening;
    else if (event === "reopened") timeline.retargetedOrReopened = happening;
    else if (event === "automatic_base_change_succeeded") timeline.unstacked = happening;
    else if (event === "base_ref_changed") timeline[isGuard ? "unstacked" : "retargetedOrReopened"] = happening;
  }
  return timeline;
}

export async function readPushes({ octokit, repo }: Api, branch: string): Promise<(Push & { at: HostTime })[]> {
  // Older Enterprise Servers have no such list.
  const query = { ...repo, ref: `refs/heads/${branch}`, per_page: 100 };
  const response = await octokit.repos.listActivities(query).catch(undefinedIfMissing);
  return (response?.data ?? []).map(({ before, after, actor, timestamp }) => ({
    before,
    after,
    actor: actorOf(actor),
    at: Date.parse(timestamp),
  }));
}
