// A push that was given up and the one that replaced it start from the same tip, so both succeed if someone rewinds
// the target between them. Nothing can stop a push that is under way, but the host's list of pushes shows it afterwards.
import { landedTwiceReason } from "../../messages/pause.js";
import { type Attempt, cardIdsOf, endOf, isKnownRelanding } from "../../model/attempt.js";
import type { Push } from "../../model/facts.js";
import { levelOf } from "../../model/rules.js";
import { attemptsGivenUpSince, attemptsWith } from "../../store/attempts.js";
import { getCards, saveChange } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { setPause } from "../request/pause.js";

/** A push may follow a day of CI, and no connection outlives it for long. */
const WATCH_MS = 25 * 3_600_000;

/** Pauses the repository for a card that has reached its target twice, unless someone let it land again. */
export async function noticeRepeatedLandings(context: RepositoryContext): Promise<void> {
  const { store, host, repository } = context;
  const givenUp = await attemptsGivenUpSince(store.db, repository.id, Date.now() - WATCH_MS);
  for (const target of new Set(givenUp.map((attempt) => attempt.target))) {
    const pushes = await host.readPushes(target);
    const arrived = givenUp.filter((attempt) => pushes.some((push) => isPushOf(attempt, push)));
    for (const card of await getCards(store.db, arrived.flatMap(cardIdsOf))) {
      if (!card.landing || card.landing.isRepeated) continue;
      const attempts = (await attemptsWith(store.db, card.id)).filter((attempt) => isUnaware(attempt, card.id));
      const [last, ...earlier] = pushes.filter((push) => attempts.some((attempt) => isPushOf(attempt, push)));
      if (!last || earlier.length === 0) continue;
      await setPause(context, { isOn: true, by: null, at: last.at, reason: landedTwiceReason(card.pull) });
      await saveChange(store, card.id, { kind: "landed-twice" });
      context.log.warn({ card: card.subject, target }, "A card landed twice, so landing is paused");
    }
  }
}

/** A person who puts the target back at the same commit is no push of ours. */
function isPushOf(attempt: Attempt, { before, after, actor }: Push): boolean {
  return before === attempt.tip && after === endOf(attempt) && actor?.bot !== false;
}

function isUnaware({ links, judgedUnder }: Attempt, cardId: string): boolean {
  const isWatched = levelOf("target-rewritten", judgedUnder.rules) !== "off";
  return isWatched && !links.some((link) => link.cardId === cardId && isKnownRelanding(link));
}
