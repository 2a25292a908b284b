import { verdictOn } from "../model/card.js";
import { type Command, type Instruction, inOrderGiven, precedes } from "../model/command.js";
import { isFixed } from "../model/rules.js";
import { isUnderAutoLand } from "./auto-land.js";
import type { Look } from "./look.js";
import { setPause } from "./pause.js";
import { endRequest, headMeantBy, LATE_EVENT_MS, reviewRequest } from "./standing.js";

/** Acts on commands in the order in which they were given, whatever the order of their arrival. */
export async function obeyAll(look: Look, commands: Command[]): Promise<void> {
  for (const command of inOrderGiven(commands)) await obey(look, command);
}

/** A ready label that no event explains: its event was lost, or is still to come. */
export async function recoverLabel(look: Look): Promise<void> {
  const { facts, card } = look;
  if (!facts.labelled || card.request?.via === "label" || card.labelSpentAt !== null) return;

  const { labelled } = await look.timeline();
  const command: Command | undefined = labelled?.actor
    ? { key: "label", instruction: { verb: "land" }, via: "label", actor: labelled.actor, at: labelled.at }
    : undefined;
  const head = command && (await headMeantBy(look, command));
  const deadline = (labelled?.at ?? facts.updatedAt) + LATE_EVENT_MS;
  if (command && head !== undefined) await obey(look, { ...command, head, target: facts.target });
  else if (facts.readAt < deadline) look.lookAgainAt(deadline);
  else if (!card.request) endRequest(look, { kind: "unproven" });
}

async function obey(look: Look, command: Command): Promise<void> {
  const { instruction, actor, via } = command;
  const by = actor.login;
  if (via === "label" && isStaleLabel(look, command)) return;
  if (instruction.verb === "help") return look.apply({ kind: "noticed", by, notice: { kind: "help" } });
  if (instruction.verb === "unreadable") {
    return look.apply({ kind: "noticed", by, notice: { kind: "unreadable", text: instruction.text } });
  }

  const takesAPerson = instruction.verb === "accept" || instruction.verb === "resume";
  const isAllowed = !(actor.bot && takesAPerson) && (await look.mayRequest(actor));
  if (!isAllowed) {
    look.apply({
      kind: "noticed",
      by,
      notice: { kind: "not-allowed", login: by, bot: actor.bot, verb: instruction.verb },
    });
    if (via === "label" && look.card.request?.via !== "label") look.spendLabel();
  } else if (instruction.verb === "land") await request(look, command);
  else if (instruction.verb === "cancel") await cancelOrHold(look, command);
  else if (instruction.verb === "pause" || instruction.verb === "resume") await pauseOrResume(look, command);
  else if (instruction.verb === "accept") accept(look, command, instruction);
  else look.apply({ kind: instruction.verb === "update" ? "update-asked" : "retried", by });
}

/** The label has been removed since, or is about to be. */
function isStaleLabel({ facts, card }: Look, { at }: Command): boolean {
  return !facts.labelled || (card.labelSpentAt !== null && at <= card.labelSpentAt);
}

async function request(look: Look, command: Command): Promise<void> {
  const { at, sequence, via, actor } = command;
  const { facts, card } = look;
  if (card.lastCancel && precedes(command, card.lastCancel)) {
    if (via === "label" && card.request?.via !== "label") look.spendLabel();
    return;
  }
  // A button's event does not say when it was pressed, so a cancel that found nothing may have been meant for it.
  const mayBeCancelled = via === "button" && card.lastCancel?.isEarly && at < card.lastCancel.at + LATE_EVENT_MS;
  const head = mayBeCancelled ? undefined : await headMeantBy(look, command);
  const target = command.target === facts.stackedOn?.branch ? facts.target : (command.target ?? facts.target);
  const isCovered = card.request?.head === facts.head;
  if (head === undefined) return isCovered ? undefined : endRequest(look, { kind: "unproven" });
  // A late event about an earlier head must not displace a request that covers this one.
  if (isCovered && (target !== facts.target || (via !== "label" && head !== facts.head))) return;

  // While the label stands for the request, removing the label must keep ending it.
  const means = card.request?.via === "label" ? "label" : via;
  const covered = isCovered ? facts.head : head;
  look.apply({
    kind: "requested",
    by: actor.login,
    request: { at, sequence, via: means, actor, head: covered, target },
  });
  await reviewRequest(look);
}

/** `auto_land` would ask again at once. */
async function cancelOrHold(look: Look, command: Command): Promise<void> {
  cancel(look, command);
  if (!look.card.request && !look.facts.held && (await isUnderAutoLand(look)))
    look.apply({ kind: "hold-owed", by: command.actor.login });
}

async function pauseOrResume(look: Look, { instruction, actor, at, sequence }: Command): Promise<void> {
  const isOn = instruction.verb === "pause";
  await setPause(look.site, { isOn, by: actor.login, reason: isOn ? instruction.reason : "", at, sequence });
  look.apply({ kind: "noticed", by: actor.login, notice: { kind: isOn ? "paused" : "resumed" } });
}

export function cancel(look: Look, command: Command): void {
  const { at, sequence, actor } = command;
  if (look.card.request && precedes(command, look.card.request)) return;
  look.apply({ kind: "cancelled", by: actor.login, moment: { at, sequence } });
  look.spendLabel();
}

function accept(
  look: Look,
  { actor, at }: Command,
  { finding, reason }: Extract<Instruction, { verb: "accept" }>,
): void {
  const by = actor.login;
  const found = verdictOn(look.card)?.findings.find(({ id }) => id === finding);
  const { obstacle } = look.card;
  if ((found && !isFixed(found.rule)) || (obstacle?.kind === "missing-checks" && obstacle.id === finding)) {
    look.apply({ kind: "accepted", by, acceptance: { finding, by, at: new Date(at).toISOString(), reason } });
  } else {
    look.apply({ kind: "noticed", by, notice: { kind: found ? "cannot-accept" : "no-such-finding", finding } });
  }
}
