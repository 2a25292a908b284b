import type { GraphQLSchema } from "graphql";
import { z } from "zod";
import { Failure } from "../graphql/nodes.js";
import { rootFor } from "../graphql/root.js";
import { SCHEMA } from "../graphql/schema.js";
import { ApiError } from "../http/api-error.js";
import { type Routes, readBody } from "./call.js";

const graphqlRequest = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

let schema: GraphQLSchema | undefined;

export function graphqlRoutes(api: Routes): void {
  api.post("/graphql", async (c) => {
    const { hub, caller } = c.env;
    if (caller.kind === "app") throw new ApiError(401, "Bad credentials");
    const { query: source, variables: variableValues, operationName } = await readBody(c, graphqlRequest);
    // Loaded late, since most tests never ask.
    const { buildSchema, graphql } = await import("graphql");
    schema ??= buildSchema(SCHEMA);
    const { data, errors } = await graphql({
      schema,
      source,
      variableValues,
      operationName,
      rootValue: rootFor(hub, caller),
    });
    const typed = errors?.map((error) => ({
      ...(error.originalError instanceof Failure && { type: error.originalError.type }),
      ...error.toJSON(),
    }));
    return c.json({ data, errors: typed });
  });
}
