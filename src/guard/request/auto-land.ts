// Under `auto_land`, opening a pull request is its author's request to land it.
import { isListedBot } from "../../model/actor.js";
import type { HostTime } from "../../model/facts.js";
import { isAgentBranch } from "../../model/settings.js";
import { storedPushes } from "../../store/inbox.js";
import type { Inspection } from "../observe/inspection.js";
import { reviewRequest } from "./review-request.js";

/** Makes that request while the settings cover the card and nobody has made another, and ends it when they do not. */
export async function reviewAutoLand(inspection: Inspection): Promise<void> {
  const { facts, card } = inspection;
  const { request } = card;
  if (request && request.via !== "auto") return;
  const { author: actor, target, openedAt: at = facts.readAt } = facts;
  if (!actor || facts.draft || card.needsAsking || !(await isUnderAutoLand(inspection))) {
    if (request) inspection.apply({ kind: "uncovered" });
    return;
  }
  if (request?.target === target) return;

  const head = request?.head ?? (await headAtOpening(inspection, at));
  inspection.apply({ kind: "requested", request: { via: "auto", actor, at, head, target } });
  await reviewRequest(inspection);
}

/** A branch's name only narrows down which writers are meant. It grants nothing. */
export async function isUnderAutoLand(inspection: Inspection): Promise<boolean> {
  const { settings, facts } = inspection;
  const { author } = facts;
  if (settings.auto_land === "off" || settings.mode !== "land" || !author || facts.fork) return false;
  if (author.bot) return isListedBot(author, settings);
  if (settings.auto_land === "agents" && !isAgentBranch(settings, facts.branch)) return false;
  // Like any request, it takes write access when it is made.
  return inspection.card.request?.via === "auto" || inspection.mayRequest(author);
}

/** The author answers for this head. Every push since has to be by someone who could ask. */
async function headAtOpening(inspection: Inspection, openedAt: HostTime): Promise<string> {
  const { repositoryId, subject, heads, head } = inspection.card;
  const listed = (await inspection.listedPushes()).findLast((push) => push.at >= openedAt);
  const first = listed ?? (await storedPushes(inspection.context.store.db, { repositoryId, subject })).at(-1);
  return first?.before ?? heads[0]?.commit ?? head;
}
