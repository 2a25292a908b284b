import { z } from "zod";
import { allows, NEEDS } from "../http/access.js";
import { setDraft } from "../state/pulls.js";
import { nodeId } from "../state/stamps.js";
import { type Routes, readBody } from "./call.js";

const graphqlRequest = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });
const mutationInput = z.object({ pullRequestId: z.string() });

const MUTATION =
  /\b(markPullRequestReadyForReview|convertPullRequestToDraft)\s*\(\s*input\s*:\s*(?:\$(\w+)|\{([^}]*)\})/;

/** Just the two mutations for drafts, which REST cannot toggle. The selection set is not read. */
export function graphqlRoutes(api: Routes): void {
  api.post("/graphql", async (c) => {
    const { hub, caller } = c.env;
    const { query, variables } = await readBody(c, graphqlRequest);
    const [, name, inputVariable, inputLiteral = ""] = MUTATION.exec(query) ?? [];
    if (!name) {
      const message = "The sandbox knows only markPullRequestReadyForReview and convertPullRequestToDraft.";
      return c.json({ errors: [{ message }] });
    }
    const id = inputVariable
      ? mutationInput.safeParse(variables?.[inputVariable]).data?.pullRequestId
      : idInLiteral(inputLiteral, variables ?? {});
    const pull = [...hub.repositories.values()]
      .filter((repository) => allows(hub, caller, repository, NEEDS.readPulls))
      .flatMap(({ pulls }) => pulls)
      .find((candidate) => nodeId("PR", candidate.id) === id);
    if (!pull) return c.json(failure(name, "NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`));
    if (!allows(hub, caller, pull.repository, pull.author === caller.account ? NEEDS.proposePulls : NEEDS.editPulls)) {
      return c.json(failure(name, "FORBIDDEN", `${caller.account.login} does not have permission to run ${name}`));
    }
    if (pull.state !== "open") return c.json(failure(name, "UNPROCESSABLE", "The pull request is closed"));
    setDraft(hub, pull, name === "convertPullRequestToDraft", caller);
    const pullRequest = { id, number: pull.number, isDraft: pull.draft };
    return c.json({ data: { [name]: { clientMutationId: null, pullRequest } } });
  });
}

function idInLiteral(input: string, variables: Record<string, unknown>): unknown {
  const [, literal, variable = ""] = /pullRequestId\s*:\s*(?:"([^"]*)"|\$(\w+))/.exec(input) ?? [];
  return literal ?? variables[variable];
}

/** GraphQL reports a failure inside a 200. */
function failure(name: string, type: string, message: string) {
  return { data: { [name]: null }, errors: [{ type, path: [name], message }] };
}
