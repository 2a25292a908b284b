// What a GitHub Actions workflow file says about when it runs, and under which names its jobs report.
import { parseDocument } from "yaml";
import { z } from "zod";
import { selectorOf } from "./filter-patterns.js";

export const WORKFLOWS_FOLDER = ".github/workflows";
/** GitHub starts no workflow that is larger. */
export const WORKFLOW_LIMIT_BYTES = 512 * 1024;
/** In a job's name, it stands for text that only the run will show. */
export const ANY_TEXT = "\0";

const EXPRESSION = /\$\{\{.*?\}\}/gs;
const REF_ONLY = /github\.ref(_name)?\s*==|startsWith\(github\.ref,\s*'refs\/tags/;
const PUSH_ONLY = /github\.event_name\s*==\s*'push'/;
/** GitHub shortens a name of over 100 characters. */
const LONGEST_SURE_NAME = 90;

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const list = z.union([z.array(scalar), scalar.transform((text) => [text])]).optional();
const trigger = z.object({
  types: list,
  branches: list,
  "branches-ignore": list,
  tags: list,
  "tags-ignore": list,
  paths: list,
  "paths-ignore": list,
});
const job = z.object({
  name: scalar.nullish(),
  if: scalar.nullish(),
  needs: list,
  uses: z.string().optional(),
  strategy: z.object({ matrix: z.unknown().optional() }).optional().catch({ matrix: "" }),
});
const file = z.object({
  on: z.union([
    z.object({ push: trigger.nullish(), pull_request: trigger.nullish(), pull_request_target: trigger.nullish() }),
    list.transform((events = []) => Object.fromEntries(events.map((event) => [event, null]))),
  ]),
  jobs: z.record(z.string(), job).optional(),
});

type Trigger = z.infer<typeof trigger>;
type JobEntry = z.infer<typeof job>;

export interface WorkflowEvent {
  name: "push" | "pull_request" | "pull_request_target";
  /** The branch that was pushed, or the pull request's base. */
  branch: string;
  /** The files that changed. */
  paths: string[];
  /** Whether the head is known to have come after the pull request was opened. */
  isLaterHead?: boolean;
}

export interface Job {
  /** For people. */
  label: string;
  /** The names that it may report under, in lower case. With none, the file does not tell. */
  names: string[];
  /** The least number of checks that its matrix makes. */
  copies: number;
  /** The path of its workflow. */
  path: string;
  /** Its condition keeps it to pushes, or to one branch or to tags, as that of a deployment does. */
  onlyFor?: "push" | "ref";
  skipsDrafts: boolean;
}

export interface Workflow {
  path: string;
  on: Partial<Record<WorkflowEvent["name"], Trigger | null>>;
  jobs: Job[];
}

export function isWorkflowPath(path: string): boolean {
  return /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

/** A file that cannot be read may still run, so it counts as one that always does. */
export function parseWorkflow(path: string, text: string): Workflow {
  const { on, jobs = {} } = file.safeParse(yamlIn(text)).data ?? { on: { pull_request: null, push: null } };
  const named = Object.entries(jobs).map(([id, entry]) => ({ ...jobOf(id, entry, jobs), path }));
  const unnamed = { label: path, path, names: [], copies: 1, skipsDrafts: false };
  return { path, on, jobs: named.length > 0 ? named : [unnamed] };
}

export function isStartedBy({ on }: Workflow, event: WorkflowEvent): boolean {
  const filters = on[event.name];
  if (!filters) return filters === null;
  return wantsAction(filters, event) && wantsBranch(filters, event.branch) && wantsPaths(filters, event.paths);
}

/** As `isStartedBy`, whatever files changed. */
export function watchesBranch({ on }: Workflow, { name, branch }: WorkflowEvent): boolean {
  return on[name] !== undefined && wantsBranch(on[name] ?? {}, branch);
}

function wantsAction({ types }: Trigger, { isLaterHead }: WorkflowEvent): boolean {
  return !types || (types.includes("synchronize") && (isLaterHead || types.includes("opened")));
}

function wantsBranch(filters: Trigger, branch: string): boolean {
  const { branches, "branches-ignore": ignored } = filters;
  if (branches) return selectorOf(branches)(branch);
  return ignored ? !selectorOf(ignored)(branch) : !filters.tags && !filters["tags-ignore"];
}

function wantsPaths({ paths, "paths-ignore": ignored }: Trigger, changed: string[]): boolean {
  if (paths) return changed.some(selectorOf(paths));
  return !ignored || !changed.every(selectorOf(ignored));
}

function yamlIn(text: string): unknown {
  const document = parseDocument(text, { uniqueKeys: false, merge: true });
  try {
    return document.errors.length > 0 ? undefined : (document.toJS() ?? {});
  } catch {
    // Its aliases lead nowhere, or multiply without end.
    return undefined;
  }
}

function jobOf(id: string, entry: JobEntry, all: Record<string, JobEntry>): Omit<Job, "path"> {
  const written = entry.name?.trim() || id;
  const matrix = entry.strategy?.matrix;
  const parts = written.slice(0, 1000).split(EXPRESSION);
  const whole = parts.map((part) => part.trim().toLowerCase()).join(ANY_TEXT);
  const name = whole.length > LONGEST_SURE_NAME ? whole.slice(0, LONGEST_SURE_NAME) + ANY_TEXT : whole;
  const demands = conditionsOf(id, all)
    .filter((condition) => !/\|\||!(?!=)/.test(condition))
    .join();
  const suffixes = ["", ...(matrix === undefined ? [] : [` (${ANY_TEXT}`]), ...(entry.uses ? [` / ${ANY_TEXT}`] : [])];
  return {
    label: parts.join("").trim() ? parts.join("…") : id,
    names: suffixes.map((suffix) => name + suffix),
    copies: name === whole ? copiesOf(matrix, parts.length > 1 ? written : undefined) : 1,
    onlyFor: REF_ONLY.test(demands) ? "ref" : PUSH_ONLY.test(demands) ? "push" : undefined,
    skipsDrafts: /\.draft\b/.test(entry.if ?? ""),
  };
}

/** Its own, and those of the jobs that it needs. */
function conditionsOf(id: string, all: Record<string, JobEntry>): string[] {
  const needed = new Set([id]);
  for (const other of needed) for (const next of all[other]?.needs ?? []) needed.add(next);
  return [...needed].flatMap((other) => all[other]?.if ?? []);
}

/** A name with expressions gets no suffix, so its copies differ only by the keys that it shows. */
function copiesOf(matrix: unknown, nameWithExpressions: string | undefined): number {
  const keys = z.record(z.string(), z.unknown()).safeParse(matrix).data ?? {};
  if ("exclude" in keys) return 1;
  const shown = nameWithExpressions?.replace(/\s/g, "");
  return Object.entries(keys)
    .filter(([key]) => shown?.includes(`{{matrix.${key}}}`) ?? true)
    .reduce((count, [, values]) => count * (new Set(z.array(scalar).safeParse(values).data).size || 1), 1);
}
