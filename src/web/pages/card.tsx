import { requesterFor } from "../../github/requester.js";
import { readCardPage } from "../../guard/report/card-page.js";
import { cardNamed } from "../../guard/report/card-views.js";
import { type CardAction, cancel, hold, instruct } from "../../guard/request/card-actions.js";
import { isLive, verdictOn } from "../../model/card.js";
import { Rejection } from "../../model/rejection.js";
import { isFixed } from "../../model/rules.js";
import { formOf, reasonIn } from "../forms.js";
import { CardPage } from "../views/card.js";
import { type Pages, REPOSITORY } from "./visit.js";

const CARD = `${REPOSITORY}/cards/:card`;

const ACTIONS: Record<string, (action: CardAction, form: (name: string) => string) => Promise<void>> = {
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
    const finding = verdictOn(action.card)?.findings.find(({ id }) => id === form("finding"));
    const reason = reasonIn(form);
    if (!finding) throw new Rejection("conflict", "That finding has changed or gone. Look at the card again.");
    if (isFixed(finding.rule)) throw new Rejection("invalid", "That rule always blocks, so it cannot be accepted.");
    if (reason === "") throw new Rejection("invalid", "Say why the finding is accepted.");
    return instruct(action, { instruction: { verb: "accept", finding: finding.id, reason } });
  },
};

export function addCard(pages: Pages): void {
  pages.get(CARD, async (c) => {
    const page = await readCardPage(c.var.context, c.req.param("card"));
    return c.html(<CardPage place={c.var.place} page={page} />);
  });

  for (const [verb, act] of Object.entries(ACTIONS)) {
    pages.post(`${CARD}/${verb}`, async (c) => {
      const { context, caller, place } = c.var;
      const card = await cardNamed(context, c.req.param("card") ?? "");
      if (!isLive(card) || card.pull === null)
        throw new Rejection("conflict", "This card has no open pull request, so nothing was changed.");
      await act({ context, requester: requesterFor(caller), card: { ...card, pull: card.pull } }, await formOf(c));
      return c.redirect(`${place.path}/cards/${card.id}`, 303);
    });
  }
}
