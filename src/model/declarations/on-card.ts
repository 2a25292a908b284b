import { hash } from "node:crypto";
import { z } from "zod";
import { type Declaration, declarationSchema, joined, NOTHING_DECLARED, problemSchema } from "./declaration.js";
import { declarationIn } from "./description.js";

/** All that is declared for one card. */
export const declarationsSchema = z.object({
  /** The last one in its description that could be read. */
  described: declarationSchema,
  /** What is wrong with the description as it is now. */
  problems: z.array(problemSchema),
  /** Made for its branch through the API, the command line or MCP. */
  direct: declarationSchema.nullable(),
});

export type Declarations = z.infer<typeof declarationsSchema>;

export const NO_DECLARATIONS: Declarations = { described: NOTHING_DECLARED, problems: [], direct: null };

export function withDescription(declarations: Declarations, description: string): Declarations {
  const reading = declarationIn(description);
  if ("declaration" in reading) return { ...declarations, described: reading.declaration, problems: [] };
  // As it comes back from the store, which drops what is undefined.
  return { ...declarations, problems: JSON.parse(JSON.stringify(reading.problems)) };
}

export function inForce({ described, direct }: Declarations): Declaration {
  return direct ? joined(direct, described) : described;
}

/** Differs whenever the declarations could lead to another verdict or another wait. */
export function termsOf(declarations: Declarations): string {
  const { files, symbols, dependencies, after, reverts } = inForce(declarations);
  const problems = declarations.problems.map(({ line, key, message, typed }) => [line, key, message, typed]);
  const lists = [files, symbols, dependencies, after, reverts, problems];
  return hash("sha256", JSON.stringify(lists), "base64url");
}
