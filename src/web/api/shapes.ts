// What every route's description has in common.
import { z } from "zod";
import { branchSchema } from "../../model/views.js";

export const REPOSITORY = "/repos/{owner}/{repo}";
export const SERVICE = { mode: "service" } as const;

export const params = z.object({ owner: z.string(), repo: z.string() });
export const byBranch = z.object({ branch: branchSchema });
export const eventId = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

const error = z.object({ error: z.string().describe("What happened, and what to do") });

function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

export function body<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

export function replies<Shape extends z.ZodRawShape>(shape: Shape, description: string) {
  return {
    200: json(z.object({ mode: z.literal("service"), ...shape }), description),
    401: json(error, "No token, or one that GitHub does not accept"),
    403: json(error, "The token may not do this"),
    404: json(error, "No such thing, or none that the token can see"),
    "4XX": json(error, "The request cannot be read, is over a limit, or does not fit the present state"),
    503: json(error, "GitHub failed. The request is safe to send again"),
  };
}
