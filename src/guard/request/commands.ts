import { verdictOn } from "../../model/card.js";
import { type Command, type Instruction, inOrderGiven, precedes } from "../../model/command.js";
import { LATE_EVENT_MS } from "../../model/obstacles.js";
import { isFixed } from "../../model/rules.js";
import type { Inspection } from "../observe/inspection.js";
import { isUnderAutoLand } from "./auto-land.js";
import { setPause } from "./pause.js";
import { endRequest, headMeantBy, reviewRequest } from "./review-request.js";

/** Acts on commands in the order in which they were given, whatever the order of their arrival. */
export async function applyCommands(inspection: Inspection, commands: Command[]): Promise<void> {
  for (const command of inOrderGiven(commands)) await applyCommand(inspection, command);
}

/** A ready label that no event explains: its event was lost, or is still to come. */
export async function recoverLabel(inspection: Inspection): Promise<void> {
  const { facts, card } = inspection;
  if (!facts.labelled || card.request?.via === "label" || card.labelSpentAt !== null) return;

  const { labelled } = await inspection.timeline();
  const command: Command | undefined = labelled?.actor
    ? { key: "label", instruction: { verb: "land" }, via: "label", actor: labelled.actor, at: labelled.at }
    : undefined;
  const head = command && (await headMeantBy(inspection, command));
  const deadline = (labelled?.at ?? facts.updatedAt) + LATE_EVENT_MS;
  if (command && head !== undefined) await applyCommand(inspection, { ...command, head, target: facts.target });
  else if (facts.readAt < deadline) inspection.refreshAgainAt(deadline);
  else if (!card.request) endRequest(inspection, { kind: "unproven" });
}

async function applyCommand(inspection: Inspection, command: Command): Promise<void> {
  const { instruction, actor, via } = command;
  const by = actor.login;
  if (via === "label" && isStaleLabel(inspection, command)) return;
  if (instruction.verb === "help") return inspection.apply({ kind: "noticed", by, notice: { kind: "help" } });
  if (instruction.verb === "unreadable") {
    return inspection.apply({ kind: "noticed", by, notice: { kind: "unreadable", text: instruction.text } });
  }

  const takesAPerson = instruction.verb === "accept" || instruction.verb === "resume";
  const isAllowed = !(actor.bot && takesAPerson) && (await inspection.mayRequest(actor));
  if (!isAllowed) {
    inspection.apply({
      kind: "noticed",
      by,
      notice: { kind: "not-allowed", login: by, bot: actor.bot, verb: instruction.verb },
    });
    if (via === "label" && inspection.card.request?.via !== "label") inspection.spendLabel();
  } else if (instruction.verb === "land") await request(inspection, command);
  else if (instruction.verb === "cancel") await cancelOrHold(inspection, command);
  else if (instruction.verb === "pause" || instruction.verb === "resume") await pauseOrResume(inspection, command);
  else if (instruction.verb === "accept") accept(inspection, command, instruction);
  else inspection.apply({ kind: instruction.verb === "update" ? "update-asked" : "retried", by });
}

/** The label has been removed since, or is about to be. */
function isStaleLabel({ facts, card }: Inspection, { at }: Command): boolean {
  return !facts.labelled || (card.labelSpentAt !== null && at <= card.labelSpentAt);
}

async function request(inspection: Inspection, command: Command): Promise<void> {
  const { at, sequence, via, actor } = command;
  const { facts, card } = inspection;
  if (card.lastCancel && precedes(command, card.lastCancel)) {
    if (via === "label" && card.request?.via !== "label") inspection.spendLabel();
    return;
  }
  // A button's event does not say when it was pressed, so a cancel that found nothing may have been meant for it.
  const mayBeCancelled = via === "button" && card.lastCancel?.isEarly && at < card.lastCancel.at + LATE_EVENT_MS;
  const head = mayBeCancelled ? undefined : await headMeantBy(inspection, command);
  const target = command.target === facts.stackedOn?.branch ? facts.target : (command.target ?? facts.target);
  const isCovered = card.request?.head === facts.head;
  if (head === undefined) return isCovered ? undefined : endRequest(inspection, { kind: "unproven" });
  // A late event about an earlier head must not displace a request that covers this one.
  if (isCovered && (target !== facts.target || (via !== "label" && head !== facts.head))) return;

  // While the label stands for the request, removing the label must keep ending it.
  const means = card.request?.via === "label" ? "label" : via;
  // Another `land` may be waiting for this head too, and must not have it land without its own test.
  const test = (isCovered ? card.request?.test : undefined) ?? command.test;
  const covered = isCovered ? facts.head : head;
  inspection.apply({
    kind: "requested",
    by: actor.login,
    request: { at, sequence, via: means, actor, head: covered, target, ...(test && { test }) },
  });
  await reviewRequest(inspection);
}

/** `auto_land` would ask again at once. */
async function cancelOrHold(inspection: Inspection, command: Command): Promise<void> {
  cancel(inspection, command);
  if (!inspection.card.request && !inspection.facts.held && (await isUnderAutoLand(inspection)))
    inspection.apply({ kind: "hold-owed", by: command.actor.login });
}

async function pauseOrResume(inspection: Inspection, { instruction, actor, at, sequence }: Command): Promise<void> {
  const isOn = instruction.verb === "pause";
  await setPause(inspection.context, { isOn, by: actor.login, reason: isOn ? instruction.reason : "", at, sequence });
  inspection.apply({ kind: "noticed", by: actor.login, notice: { kind: isOn ? "paused" : "resumed" } });
}

export function cancel(inspection: Inspection, command: Command): void {
  const { at, sequence, actor } = command;
  if (inspection.card.request && precedes(command, inspection.card.request)) return;
  inspection.apply({ kind: "cancelled", by: actor.login, moment: { at, sequence } });
  inspection.spendLabel();
}

function accept(
  inspection: Inspection,
  { actor, at }: Command,
  { finding, reason }: Extract<Instruction, { verb: "accept" }>,
): void {
  const by = actor.login;
  const found = verdictOn(inspection.card)?.findings.find(({ id }) => id === finding);
  const isSilence = inspection.card.obstacles.some((one) => one.kind === "missing-checks" && one.id === finding);
  if ((found && !isFixed(found.rule)) || isSilence) {
    inspection.apply({ kind: "accepted", by, acceptance: { finding, by, at: new Date(at).toISOString(), reason } });
  } else {
    inspection.apply({ kind: "noticed", by, notice: { kind: found ? "cannot-accept" : "no-such-finding", finding } });
  }
}
