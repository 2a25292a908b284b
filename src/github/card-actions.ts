// What a person does to a card from its page.
import { randomUUID } from "node:crypto";
import type { RepositoryContext } from "../guard/context.js";
import { hintCard } from "../guard/observe/hints.js";
import { refresh } from "../guard/observe/refresh.js";
import { describeHold } from "../messages/events.js";
import type { Card } from "../model/card.js";
import type { Command } from "../model/command.js";
import { LABELS } from "../model/labels.js";
import { addEvent } from "../store/events.js";
import { asRejection, type Caller } from "./caller.js";
import { setLabel } from "./labels.js";
import { commandsOf, hostTimeOf } from "./shapes.js";

/** It takes the way of any other command, and is held to the same checks. `head` and `target` are as the page showed them. */
export async function instruct(
  context: RepositoryContext,
  caller: Caller,
  { repositoryId, subject }: Card,
  order: Pick<Command, "instruction" | "head" | "target">,
): Promise<void> {
  const command: Command = {
    ...order,
    key: `page/${randomUUID()}`,
    via: "page",
    actor: caller.actor,
    at: await hostTime(caller),
  };
  await hintCard(context, { repositoryId, subject }, { commands: [command] });
  await refresh(context, subject);
}

/** It leaves the person's comment on the pull request. A database that is restored would otherwise land the card. */
export async function cancel(
  context: RepositoryContext,
  { octokit, repo }: Caller,
  card: Card & { pull: number },
): Promise<void> {
  const comment = { ...repo, issue_number: card.pull, body: "/guard cancel" };
  const { data } = await octokit.issues.createComment(comment).catch(asRejection);
  await hintCard(context, { repositoryId: card.repositoryId, subject: card.subject }, { commands: commandsOf(data) });
  await refresh(context, card.subject);
}

/** With the person's own token, so that GitHub shows who did it. */
export async function hold(
  context: RepositoryContext,
  caller: Caller,
  card: Card & { pull: number },
  isOn: boolean,
): Promise<void> {
  const { id: cardId, repositoryId, subject } = card;
  await setLabel(caller, card.pull, LABELS.hold, isOn).catch(asRejection);
  await hintCard(context, { repositoryId, subject });
  const kind = isOn ? "held" : "unheld";
  const event = { repositoryId, cardId, actor: caller.actor.login, kind, why: describeHold(isOn) };
  await context.store.transaction((tx) => addEvent(tx, event));
  await refresh(context, subject);
}

/** Commands are ordered by GitHub's clock, which ours may be off. */
export async function hostTime({ octokit }: Caller): Promise<number> {
  return hostTimeOf(await octokit.users.getAuthenticated().catch(asRejection));
}
