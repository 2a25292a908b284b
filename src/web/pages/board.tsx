import { z } from "zod";
import { requesterFor } from "../../github/requester.js";
import { boardOf } from "../../guard/report/board.js";
import { setPause } from "../../guard/request/pause.js";
import { filterProblem } from "../../messages/board.js";
import { filterOf } from "../../model/board-filter.js";
import { formOf, reasonIn } from "../forms.js";
import { BadFilterPage, BoardPage } from "../views/board.js";
import { queryOf } from "../views/board-filter.js";
import { type Pages, REPOSITORY } from "./visit.js";

const pageNumber = z.coerce.number().int().min(1).catch(1);

export function addBoard(pages: Pages): void {
  pages.get(REPOSITORY, async (c) => {
    const { context, place } = c.var;
    const filter = filterOf(c.req.query());
    const problem = filterProblem(filter);
    if (problem) return c.html(<BadFilterPage {...{ place, filter, problem }} />, 422);
    const board = await boardOf(context, filter);
    return c.html(<BoardPage {...{ place, board, filter }} page={pageNumber.parse(c.req.query("page"))} />);
  });

  for (const verb of ["pause", "resume"]) {
    pages.post(`${REPOSITORY}/${verb}`, async (c) => {
      const { context, caller, place } = c.var;
      const reason = reasonIn(await formOf(c));
      const at = await requesterFor(caller).hostTime();
      await setPause(context, { isOn: verb === "pause", by: caller.actor.login, reason, at });
      return c.redirect(place.path + queryOf(filterOf(c.req.query())), 303);
    });
  }
}
