// An agent's request to land a branch that it has pushed.
import { randomUUID } from "node:crypto";
import * as say from "../../messages/api.js";
import { isTarget } from "../../messages/declarations.js";
import { isLive } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import { LABELS } from "../../model/labels.js";
import { Rejection } from "../../model/rejection.js";
import { targetsOf, usualTarget } from "../../model/settings.js";
import type { Offer } from "../../model/views.js";
import type { StoredCard } from "../../store/card-row.js";
import { latestCard, latestCardOn } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { hintCard } from "../observe/hints.js";
import { refresh } from "../observe/refresh.js";
import { readSettings } from "../observe/settings.js";
import type { OpenPull, Requester } from "./requester.js";

/** Opens the branch's pull request if it has none, and asks to land exactly this head. Asking again changes nothing. */
export async function offer(context: RepositoryContext, requester: Requester, asked: Offer): Promise<StoredCard> {
  const { store, repository } = context;
  const known = await latestCardOn(store.db, repository.id, asked.branch);
  if (known?.landing?.head === asked.head && known.target === (asked.target ?? known.target)) return known;

  const settings = await readSettings(context);
  const targets = targetsOf(settings, repository.defaultBranch);
  if (targets.includes(asked.branch)) throw new Rejection("invalid", isTarget(asked.branch));
  const found = await requester.findPull(asked);
  const base = found?.target ?? asked.target ?? usualTarget(settings, repository.defaultBranch);
  const target = found && !targets.includes(base) ? await targetOfStacked(context, found) : base;
  if (!targets.includes(target)) throw new Rejection("invalid", say.notGuarded(target, targets));
  const open = found ?? (await requester.openPull(asked, target));
  if (open.head !== asked.head) throw new Rejection("conflict", say.otherHead(open.pull, open.head, asked.head));

  if (asked.accept) {
    const reason = asked.accept.reason.replace(/\s+/g, " ");
    await requester.comment(open.pull, asked.accept.findings.map((id) => `/guard accept ${id} ${reason}`).join("\n"));
  }
  const key = { repositoryId: repository.id, subject: open.subject };
  const { request } = (await latestCard(store.db, key)) ?? {};
  if (request?.head !== asked.head || request.target !== target)
    await hintCard(store, key, { commands: [await addReadyLabel(requester, open)] });
  await refresh(context, open.subject);
  const card = await latestCard(store.db, key);
  if (!card) throw new Rejection("conflict", say.pullVanished(open.pull));
  return card;
}

/** A pull request that is stacked on another aims at that one's target. */
async function targetOfStacked(context: RepositoryContext, { subject, target }: OpenPull): Promise<string> {
  await refresh(context, subject);
  const card = await latestCard(context.store.db, { repositoryId: context.repository.id, subject });
  return card && isLive(card) ? card.target : target;
}

/** The label's webhook brings the same command, but may never come. */
async function addReadyLabel(requester: Requester, { pull, head, target }: OpenPull): Promise<Command> {
  const at = await requester.addLabel(pull, LABELS.ready);
  const { actor } = requester;
  return { key: `api/${randomUUID()}`, instruction: { verb: "land" }, via: "label", actor, at, head, target };
}
