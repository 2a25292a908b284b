import { requesterFor } from "../../github/requester.js";
import { readCardPage } from "../../guard/report/card-page.js";
import { cardNamed } from "../../guard/report/card-views.js";
import { type ActionOutcome, type CardAction, cancel, hold, instruct } from "../../guard/request/card-actions.js";
import { SharedRuns } from "../../jobs/shared-runs.js";
import { ACTION_IS_STORED } from "../../messages/pages.js";
import { type Card, isLive, verdictOn } from "../../model/card.js";
import { Rejection } from "../../model/rejection.js";
import { isFulfilled } from "../../model/repeated-commands.js";
import { isFixed } from "../../model/rules.js";
import { hintToken } from "../../store/inbox.js";
import { type Fields, formOf, reasonIn } from "../forms.js";
import { CardPage } from "../views/card.js";
import { type Pages, REPOSITORY } from "./visit.js";

const CARD = `${REPOSITORY}/cards/:card`;
const LANDED = "This card has landed already, so nothing was changed.";
const NO_PULL = "This card has no open pull request, so nothing was changed.";

const ACTIONS: Record<string, (action: CardAction, form: Fields) => Promise<ActionOutcome>> = {
  land(action, form) {
    const { head, target } = action.card;
    if (form("head") !== head || form("target") !== target)
      throw new Rejection("conflict", "The pull request has changed since that page was shown. Look at it again.");
    return instruct(action, { instruction: { verb: "land" }, head, target });
  },
  cancel,
  retry: (action) => instruct(action, { instruction: { verb: "retry" } }),
  hold: (action) => hold(action, true),
  unhold: (action) => hold(action, false),
  accept(action, form) {
    const verdict = verdictOn(action.card);
    const finding = verdict?.findings.find(({ id }) => id === form("finding"));
    const reason = reasonIn(form);
    if (!verdict) throw new Rejection("conflict", "The card is being judged again. Try again in a moment.");
    if (!finding) throw new Rejection("conflict", "That finding has changed or gone. Look at the card again.");
    if (isFixed(finding.rule)) throw new Rejection("invalid", "That rule always blocks, so it cannot be accepted.");
    if (reason === "") throw new Rejection("invalid", "Say why the finding is accepted.");
    return instruct(action, { instruction: { verb: "accept", finding: finding.id, reason } });
  },
};

export function addCard(pages: Pages): void {
  pages.get(CARD, async (c) => {
    const { context, place } = c.var;
    if (c.req.query("delayed") !== undefined) {
      const { repositoryId, subject } = await cardNamed(context, c.req.param("card"));
      if (await hintToken(context.store.db, { repositoryId, subject })) place.notice = ACTION_IS_STORED;
    }
    return c.html(<CardPage place={place} page={await readCardPage(context, c.req.param("card"))} />);
  });

  // The second of two clicks waits for the first, and then finds nothing left to do.
  const presses = new SharedRuns<string>();
  for (const [verb, act] of Object.entries(ACTIONS)) {
    pages.post(`${CARD}/${verb}`, async (c) => {
      const { context, caller, place } = c.var;
      const form = await formOf(c);
      const next = await presses.run(`${c.req.path} ${await c.req.text()}`, async () => {
        const card = await cardNamed(context, c.req.param("card") ?? "");
        const page = `${place.path}/cards/${card.id}`;
        // A tile's button carries the query of the board that it is on.
        const { search } = new URL(c.req.url);
        const back = search ? place.path + search : page;
        if (hasHappened(card, verb, form)) return back;
        if (!isLive(card) || card.pull === null) throw new Rejection("conflict", card.landing ? LANDED : NO_PULL);
        const action = { context, requester: requesterFor(caller), card: { ...card, pull: card.pull } };
        return (await act(action, form)) === "delayed" ? `${page}?delayed` : back;
      });
      return c.redirect(next, 303);
    });
  }
}

/** The first of two clicks may have taken the card all the way to its landing. */
function hasHappened(card: Card, verb: string, form: Fields): boolean {
  if (verb === "land") return isFulfilled(card, { instruction: { verb }, head: form("head"), target: form("target") });
  if (verb === "accept") return isFulfilled(card, { instruction: { verb, finding: form("finding"), reason: "" } });
  return (verb === "retry" || verb === "unhold") && card.landing !== null;
}
