import { z } from "zod";
import { NEEDS } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import { announcePull } from "../state/pulls.js";
import { nextRecordId } from "../state/stamps.js";
import { REPO, type Routes, readBody, repositoryOf } from "./call.js";

const newStack = z.object({ pull_requests: z.array(z.int()).min(2) });

export function stackRoutes(api: Routes): void {
  api.post(`${REPO}/stacks`, async (c) => {
    const repository = repositoryOf(c, NEEDS.editPulls);
    const pulls = (await readBody(c, newStack)).pull_requests.map((number) => found(repository.pulls[number - 1]));
    if (pulls.slice(1).some(({ base }, index) => base.ref !== pulls[index]?.head.ref))
      throw new ApiError(422, "Each pull request must be based on the branch of the one below it.");
    const id = nextRecordId();
    const stack = { id, number: id, pulls };
    for (const pull of pulls) pull.stack = stack;
    for (const pull of pulls) announcePull(c.env.hub, pull, "stacked", c.env.caller);
    return c.json({ id, number: id, pull_requests: pulls.map(({ number }) => ({ number })) }, 201);
  });

  api.post(`${REPO}/stacks/:number/unstack`, (c) => {
    const { pulls } = repositoryOf(c, NEEDS.editPulls);
    const stack = found(pulls.find((pull) => String(pull.stack?.number) === c.req.param("number"))?.stack);
    for (const pull of stack.pulls) pull.stack = undefined;
    return c.body(null, 204);
  });
}
