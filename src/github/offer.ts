// Asks to land with the caller's own token, so that GitHub holds it to that token's scopes and shows who asked.
import { randomUUID } from "node:crypto";
import type { RepositoryContext } from "../guard/context.js";
import { hintCard } from "../guard/observe/hints.js";
import { refresh } from "../guard/observe/refresh.js";
import { readSettings } from "../guard/observe/settings.js";
import { knownTip } from "../guard/observe/targets.js";
import * as say from "../messages/api.js";
import { isTarget } from "../messages/declarations.js";
import { shortened } from "../messages/text.js";
import { isLive } from "../model/card.js";
import type { Command } from "../model/command.js";
import { LABELS } from "../model/labels.js";
import { Rejection } from "../model/rejection.js";
import { targetsOf, usualTarget } from "../model/settings.js";
import type { Offer } from "../model/views.js";
import type { StoredCard } from "../store/card-row.js";
import { latestCard, latestCardOn } from "../store/cards.js";
import { asRejection, type Caller } from "./caller.js";
import { hasStatus } from "./http.js";
import { hostTimeOf, subjectOf } from "./shapes.js";

const TITLE_LIMIT = 256;

interface OpenPull {
  number: number;
  head: { sha: string };
  base: { ref: string };
}

/** Opens the branch's pull request if it has none, and asks to land exactly this head. Asking again changes nothing. */
export async function offer(context: RepositoryContext, caller: Caller, wish: Offer): Promise<StoredCard> {
  const { store, repository } = context;
  const known = await latestCardOn(store.db, repository.id, wish.branch);
  if (known?.landing?.head === wish.head && known.target === (wish.target ?? known.target)) return known;

  const settings = await readSettings(context, knownTip);
  const targets = targetsOf(settings, repository.defaultBranch);
  if (targets.includes(wish.branch)) throw new Rejection("invalid", isTarget(wish.branch));
  const found = await findPull(caller, wish).catch(asRejection);
  const base = found?.base.ref ?? wish.target ?? usualTarget(settings, repository.defaultBranch);
  const target = found && !targets.includes(base) ? await targetOfStacked(context, found) : base;
  if (!targets.includes(target)) throw new Rejection("invalid", say.notGuarded(target, targets));
  const pull = found ?? (await openPull(caller, wish, target).catch(asRejection));
  if (pull.head.sha !== wish.head)
    throw new Rejection("conflict", say.otherHead(pull.number, pull.head.sha, wish.head));

  const key = { repositoryId: repository.id, subject: subjectOf(pull.number) };
  if (wish.accept) await accept(caller, pull, wish.accept).catch(asRejection);
  const { request } = (await latestCard(store.db, key)) ?? {};
  if (request?.head !== wish.head || request.target !== target) {
    await hintCard(context, key, { commands: [await label(caller, pull).catch(asRejection)] });
  }
  await refresh(context, key.subject);
  const card = await latestCard(store.db, key);
  if (!card) throw new Rejection("conflict", say.pullVanished(pull.number));
  return card;
}

/** One that is stacked on another pull request aims at that one's target. */
async function targetOfStacked(context: RepositoryContext, pull: OpenPull): Promise<string> {
  const key = { repositoryId: context.repository.id, subject: subjectOf(pull.number) };
  await refresh(context, key.subject);
  const card = await latestCard(context.store.db, key);
  return card && isLive(card) ? card.target : pull.base.ref;
}

async function findPull({ octokit, repo }: Caller, { branch, target }: Offer): Promise<OpenPull | undefined> {
  const { data } = await octokit.pulls.list({ ...repo, state: "open", head: `${repo.owner}:${branch}`, base: target });
  return data.find((pull) => pull.head.ref === branch);
}

async function openPull(caller: Caller, wish: Offer, base: string): Promise<OpenPull> {
  const { branch: head, title, description: body } = wish;
  try {
    return (
      await caller.octokit.pulls.create({
        ...caller.repo,
        head,
        base,
        body,
        title: shortened(title || head, TITLE_LIMIT),
      })
    ).data;
  } catch (error) {
    // A call beside this one may have opened it.
    const opened = hasStatus(error, 422) && (await findPull(caller, wish));
    if (!opened) throw error;
    return opened;
  }
}

/** The label's webhook says the same, but may never come. */
async function label({ octokit, repo, actor }: Caller, pull: OpenPull): Promise<Command> {
  const response = await octokit.issues.addLabels({ ...repo, issue_number: pull.number, labels: [LABELS.ready] });
  const meant = { head: pull.head.sha, target: pull.base.ref };
  return {
    key: `api/${randomUUID()}`,
    instruction: { verb: "land" },
    via: "label",
    actor,
    at: hostTimeOf(response),
    ...meant,
  };
}

async function accept(
  { octokit, repo }: Caller,
  pull: OpenPull,
  { findings, reason }: NonNullable<Offer["accept"]>,
): Promise<void> {
  const body = findings.map((id) => `/guard accept ${id} ${reason.replace(/\s+/g, " ")}`).join("\n");
  await octokit.issues.createComment({ ...repo, issue_number: pull.number, body });
}
