// What a person does to a card from its page.
import { randomUUID } from "node:crypto";
import { describeHold } from "../../messages/events.js";
import type { Card } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import { LABELS } from "../../model/labels.js";
import { addEvent } from "../../store/events.js";
import { addHint } from "../../store/inbox.js";
import type { RepositoryContext } from "../context.js";
import { hintCard } from "../observe/hints.js";
import { refresh } from "../observe/refresh.js";
import type { Requester } from "./requester.js";

export interface CardAction {
  context: RepositoryContext;
  requester: Requester;
  card: Card & { pull: number };
}

/** It is held to the same checks as any other command. `head` and `target` are as the page showed them. */
export async function instruct(
  action: CardAction,
  asked: Pick<Command, "instruction" | "head" | "target">,
): Promise<void> {
  const { actor, hostTime } = action.requester;
  await submit(action, [{ ...asked, key: `page/${randomUUID()}`, via: "page", actor, at: await hostTime() }]);
}

/** It leaves the person's comment on the pull request. A database that is restored would otherwise land the card. */
export async function cancel(action: CardAction): Promise<void> {
  await submit(action, await action.requester.comment(action.card.pull, "/guard cancel"));
}

export async function hold({ context, requester, card }: CardAction, isOn: boolean): Promise<void> {
  const { id: cardId, repositoryId, subject } = card;
  await (isOn ? requester.addLabel : requester.removeLabel)(card.pull, LABELS.hold);
  await context.store.transaction(async (tx) => {
    const kind = isOn ? "held" : "unheld";
    await addEvent(tx, { repositoryId, cardId, actor: requester.actor.login, kind, why: describeHold(isOn) });
    await addHint(tx, { repositoryId, subject });
  });
  await refresh(context, subject);
}

async function submit({ context, card }: CardAction, commands: Command[]): Promise<void> {
  await hintCard(context.store, card, { commands });
  await refresh(context, card.subject);
}
