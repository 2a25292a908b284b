// The parts of each webhook that we read. A payload that lacks them is refused before anything is stored.
import { z } from "zod";

const commit = z.string().regex(/^[0-9a-f]{40,64}$/);
const time = z.iso.datetime({ offset: true });
const user = z.object({ id: z.number(), login: z.string(), type: z.string().optional() });

export const installationEvent = z.object({ installation: z.object({ id: z.number() }) });

export const repositoryEvent = installationEvent.extend({
  repository: z.object({
    id: z.number(),
    full_name: z.string(),
    clone_url: z.url({ protocol: /^https?$/ }),
    default_branch: z.string(),
  }),
  sender: user.nullish(),
});

export const pullRequestEvent = repositoryEvent.extend({
  action: z.string(),
  label: z.object({ name: z.string() }).nullish(),
  before: commit.optional(),
  after: commit.optional(),
  pull_request: z.object({
    number: z.int(),
    state: z.string(),
    merged: z.boolean().nullish(),
    updated_at: time,
    head: z.object({ sha: commit }),
    base: z.object({ ref: z.string() }),
  }),
});

export const reviewEvent = repositoryEvent.extend({ pull_request: z.object({ number: z.int() }) });

export const mergeGroupEvent = repositoryEvent.extend({ merge_group: z.object({ head_ref: z.string() }) });

export const commentEvent = repositoryEvent.extend({
  issue: z.object({ number: z.int(), pull_request: z.object({}).nullish() }),
  comment: z.object({ id: z.number(), body: z.string().nullable(), user: user.nullable(), created_at: time }),
});

const check = z.object({
  head_sha: commit,
  app: z.object({ id: z.number() }).nullish(),
  status: z.string().nullable().default(null),
  conclusion: z.string().nullable().default(null),
});

export const checkRunEvent = repositoryEvent.extend({
  action: z.string(),
  check_run: check.extend({ name: z.string(), external_id: z.string().nullish() }),
  requested_action: z.object({ identifier: z.string().optional() }).nullish(),
});

export const checkSuiteEvent = repositoryEvent.extend({ check_suite: check });

export const statusEvent = repositoryEvent.extend({ sha: commit, context: z.string(), state: z.string() });

export const pushEvent = repositoryEvent.extend({
  ref: z.string(),
  before: commit,
  after: commit,
  forced: z.boolean(),
  deleted: z.boolean(),
});
