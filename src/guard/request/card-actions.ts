// What a person does to a card from its page. Doing any of it twice changes nothing more.
import { randomUUID } from "node:crypto";
import type { Card } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import { LABELS } from "../../model/labels.js";
import { Rejection } from "../../model/rejection.js";
import { type Asked, isFulfilled, repeats } from "../../model/repeated-commands.js";
import { getCard } from "../../store/cards.js";
import { addCommand, addHint, storedCommands } from "../../store/inbox.js";
import type { RepositoryContext } from "../context.js";
import { refresh } from "../observe/refresh.js";
import type { Requester } from "./requester.js";

export interface CardAction {
  context: RepositoryContext;
  requester: Requester;
  card: Card & { pull: number };
}

/** One that is `delayed` is stored, and a job carries it out once the host answers. */
export type ActionOutcome = "done" | "delayed";

/** It is held to the same checks as any other command. `head` and `target` are as the page showed them. */
export async function instruct(action: CardAction, asked: Asked): Promise<ActionOutcome> {
  return submit(action, [fromPage(action, asked, await action.requester.hostTime())]);
}

/** It leaves the person's comment on the pull request. A database that is restored would otherwise land the card. */
export async function cancel(action: CardAction): Promise<ActionOutcome> {
  const { context, requester, card } = action;
  const inbox = await storedCommands(context.store.db, { repositoryId: card.repositoryId, subject: card.subject });
  const asking = inbox.findLast(({ handled, command }) => !handled && command.instruction.verb === "land");
  const request = asking?.command ?? (await getCard(context.store.db, card.id)).request;
  if (!request) return "done";
  const commands = await requester.comment(card.pull, "/guard cancel").catch((err: unknown) => {
    if (err instanceof Rejection) throw err;
    // The card must not land for want of a comment.
    context.log.warn({ err }, "A cancel left no comment");
    return [fromPage(action, { instruction: { verb: "cancel" } }, request.at)];
  });
  return submit(action, commands);
}

/** The refresh finds the label, and records who set it. */
export async function hold(action: CardAction, isOn: boolean): Promise<ActionOutcome> {
  const { requester, card } = action;
  await (isOn ? requester.addLabel : requester.removeLabel)(card.pull, LABELS.hold);
  return submit(action, []);
}

function fromPage({ requester: { actor } }: CardAction, asked: Asked, at: number): Command {
  return { ...asked, key: `page/${randomUUID()}`, via: "page", actor, at };
}

async function submit({ context, card }: CardAction, commands: Command[]): Promise<ActionOutcome> {
  const key = { repositoryId: card.repositoryId, subject: card.subject };
  await context.store.transaction(async (tx) => {
    // Another process may have served the other half of a double click.
    const [present, inbox] = [await getCard(tx, card.id), await storedCommands(tx, key)];
    for (const command of commands)
      if (!isFulfilled(present, command) && !repeats(command, inbox.at(-1))) await addCommand(tx, key, command);
    await addHint(tx, key);
  });
  try {
    await refresh(context, card.subject);
    return "done";
  } catch (err) {
    context.log.warn({ err }, "An action is left to the card's next refresh");
    return "delayed";
  }
}
