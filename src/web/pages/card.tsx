import { cancel, hold, instruct } from "../../github/card-actions.js";
import { readCardPage } from "../../guard/report/card-page.js";
import { cardNamed } from "../../guard/report/card-views.js";
import { type Card, isLive, verdictOn } from "../../model/card.js";
import { Rejection } from "../../model/rejection.js";
import { isFixed } from "../../model/rules.js";
import { formOf, reasonIn } from "../forms.js";
import { CardPage } from "../views/card.js";
import { type Pages, REPOSITORY, type Visit } from "./visit.js";

const CARD = `${REPOSITORY}/cards/:card`;

type Action = (c: Visit, card: Card & { pull: number }, form: (name: string) => string) => Promise<void>;

const ACTIONS: Record<string, Action> = {
  land(c, card, form) {
    if (form("head") !== card.head || form("target") !== card.target)
      throw new Rejection("conflict", "The pull request has changed since that page was shown. Look at it again.");
    return instruct(c.var.context, c.var.caller, card, {
      instruction: { verb: "land" },
      head: card.head,
      target: card.target,
    });
  },
  cancel: (c, card) => cancel(c.var.context, c.var.caller, card),
  retry: (c, card) => instruct(c.var.context, c.var.caller, card, { instruction: { verb: "retry" } }),
  hold: (c, card) => hold(c.var.context, c.var.caller, card, true),
  unhold: (c, card) => hold(c.var.context, c.var.caller, card, false),
  accept(c, card, form) {
    const finding = verdictOn(card)?.findings.find(({ id }) => id === form("finding"));
    const reason = reasonIn(form);
    if (!finding) throw new Rejection("conflict", "That finding has changed or gone. Look at the card again.");
    if (isFixed(finding.rule)) throw new Rejection("invalid", "That rule always blocks, so it cannot be accepted.");
    if (reason === "") throw new Rejection("invalid", "Say why the finding is accepted.");
    return instruct(c.var.context, c.var.caller, card, {
      instruction: { verb: "accept", finding: finding.id, reason },
    });
  },
};

export function addCard(pages: Pages): void {
  pages.get(CARD, async (c) => {
    const page = await readCardPage(c.var.context, c.req.param("card"));
    return c.html(<CardPage place={c.var.place} page={page} />);
  });

  for (const [verb, act] of Object.entries(ACTIONS)) {
    pages.post(`${CARD}/${verb}`, async (c) => {
      const { context, place } = c.var;
      const card = await cardNamed(context, c.req.param("card") ?? "");
      if (!isLive(card) || card.pull === null)
        throw new Rejection("conflict", "This card has no open pull request, so nothing was changed.");
      await act(c, { ...card, pull: card.pull }, await formOf(c));
      return c.redirect(`${place.path}/cards/${card.id}`, 303);
    });
  }
}
