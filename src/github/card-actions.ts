// What a person does to a card from its page.
import { randomUUID } from "node:crypto";
import type { Site } from "../guard/guard.js";
import { hintCard } from "../guard/hints.js";
import { refresh } from "../guard/refresh.js";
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
  site: Site,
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
  await hintCard(site, { repositoryId, subject }, { commands: [command] });
  await refresh(site, subject);
}

/** It leaves the person's comment on the pull request. A database that is restored would otherwise land the card. */
export async function cancel(site: Site, { octokit, repo }: Caller, card: Card & { pull: number }): Promise<void> {
  const comment = { ...repo, issue_number: card.pull, body: "/guard cancel" };
  const { data } = await octokit.issues.createComment(comment).catch(asRejection);
  await hintCard(site, { repositoryId: card.repositoryId, subject: card.subject }, { commands: commandsOf(data) });
  await refresh(site, card.subject);
}

/** With the person's own token, so that GitHub shows who did it. */
export async function hold(site: Site, caller: Caller, card: Card & { pull: number }, isOn: boolean): Promise<void> {
  const { id: cardId, repositoryId, subject } = card;
  await setLabel(caller, card.pull, LABELS.hold, isOn).catch(asRejection);
  await hintCard(site, { repositoryId, subject });
  const kind = isOn ? "held" : "unheld";
  const event = { repositoryId, cardId, actor: caller.actor.login, kind, why: describeHold(isOn) };
  await site.store.transaction((tx) => addEvent(tx, event));
  await refresh(site, subject);
}

/** Commands are ordered by GitHub's clock, which ours may be off. */
export async function hostTime({ octokit }: Caller): Promise<number> {
  return hostTimeOf(await octokit.users.getAuthenticated().catch(asRejection));
}
