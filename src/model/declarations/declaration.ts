import { z } from "zod";

export const INTENT_LIMIT = 2000;
export const AGENT_LIMIT = 100;
export const MOST_ENTRIES = 200;
export const ENTRY_LIMIT = 400;
export const MOST_PROBLEMS = 10;
/** How long a declaration that was made directly lives after its last heartbeat. */
export const LIFE_MS = 10 * 60_000;
/** Several fit in a declaration's life, so a few may fail. */
export const HEARTBEAT_MS = 60_000;

/** What an agent intends to change and what it relies on, in its one stored form. */
export const declarationSchema = z.object({
  agent: z.string().nullable(),
  intent: z.string().nullable(),
  files: z.array(z.string()),
  symbols: z.array(z.string()),
  dependencies: z.array(z.string()),
  /** Pull requests by number, and branches by name. */
  after: z.array(z.union([z.int(), z.string()])),
  /** Pull requests by number, and commits by id. */
  reverts: z.array(z.union([z.int(), z.string()])),
});

export type Declaration = z.infer<typeof declarationSchema>;

export const DECLARATION_KEYS = declarationSchema.keyof().options;

export const NOTHING_DECLARED: Declaration = {
  agent: null,
  intent: null,
  files: [],
  symbols: [],
  dependencies: [],
  after: [],
  reverts: [],
};

export const problemSchema = z.object({
  /** Where the declaration was text. */
  line: z.int().optional(),
  key: z.string().optional(),
  /** What is wrong, and the fix. */
  message: z.string(),
  /** The author's own words that are at fault. */
  typed: z.string().optional(),
});

export type DeclarationProblem = z.infer<typeof problemSchema>;

export type Reading = { declaration: Declaration } | { problems: DeclarationProblem[] };

export function isEmpty(declaration: Declaration): boolean {
  return Object.values(declaration).every((value) => !value?.length);
}

/** Where both name an agent or an intent, the first wins. */
export function joined(first: Declaration, second: Declaration): Declaration {
  const both = <Entry>(these: Entry[], those: Entry[]): Entry[] => [...new Set([...these, ...those])];
  return {
    agent: first.agent ?? second.agent,
    intent: first.intent ?? second.intent,
    files: both(first.files, second.files),
    symbols: both(first.symbols, second.symbols),
    dependencies: both(first.dependencies, second.dependencies),
    after: both(first.after, second.after),
    reverts: both(first.reverts, second.reverts),
  };
}
