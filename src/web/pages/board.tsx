import { requesterFor } from "../../github/requester.js";
import { boardOf } from "../../guard/report/board.js";
import { setPause } from "../../guard/request/pause.js";
import { formOf, reasonIn } from "../forms.js";
import { BoardPage } from "../views/board.js";
import { type Pages, REPOSITORY } from "./visit.js";

export function addBoard(pages: Pages): void {
  pages.get(REPOSITORY, async (c) => c.html(<BoardPage place={c.var.place} board={await boardOf(c.var.context)} />));

  for (const verb of ["pause", "resume"]) {
    pages.post(`${REPOSITORY}/${verb}`, async (c) => {
      const { context, caller, place } = c.var;
      const reason = reasonIn(await formOf(c));
      const at = await requesterFor(caller).hostTime();
      await setPause(context, { isOn: verb === "pause", by: caller.actor.login, reason, at });
      return c.redirect(place.path, 303);
    });
  }
}
