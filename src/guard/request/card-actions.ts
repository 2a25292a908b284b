// What a person does to a card from its page.
import { randomUUID } from "node:crypto";
import type { Card } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import { LABELS } from "../../model/labels.js";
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

/** The refresh finds the label, and records who set it. */
export async function hold(action: CardAction, isOn: boolean): Promise<void> {
  const { requester, card } = action;
  await (isOn ? requester.addLabel : requester.removeLabel)(card.pull, LABELS.hold);
  await submit(action, []);
}

async function submit({ context, card }: CardAction, commands: Command[]): Promise<void> {
  await hintCard(context.store, card, { commands });
  await refresh(context, card.subject);
}
