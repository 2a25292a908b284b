import { LRUCache } from "lru-cache";
import type { z } from "zod";
import type { Guard } from "../guard/context.js";
import {
  type EventDetails,
  hintAccess,
  hintBranch,
  hintCard,
  hintChecks,
  hintMerge,
  repositoryNamed,
} from "../guard/observe/hints.js";
import type { Command } from "../model/command.js";
import { LABELS } from "../model/labels.js";
import { branchNameOf } from "../model/ref-names.js";
import { matchesSnapshot, type Repository } from "../model/repository.js";
import { announce } from "../store/changes.js";
import { activeRepositories } from "../store/repositories.js";
import type { App } from "./app.js";
import { stateOf, stateOfStatus } from "./check-results.js";
import * as payloads from "./payloads.js";
import { actorOf, commandsOf, HOST_NAME, isLabel, repositoryOf, subjectOf } from "./shapes.js";

type RepositoryEvent = z.infer<typeof payloads.repositoryEvent>;

/** Each handler stores a hint and returns. None calls GitHub or git. */
export function registerHandlers(app: App, { store, backpressure }: Guard): void {
  const { probot, id: appId } = app;
  // A burst is mostly about one repository. The key holds all that can change about it, so a hit is never stale.
  const repositories = new LRUCache<string, Repository>({ max: 1000, ttl: 1000 });
  async function repositoryIn({ repository, installation }: RepositoryEvent): Promise<Repository> {
    const listed = repositoryOf(repository, installation.id);
    const key = JSON.stringify(listed);
    const known = repositories.get(key) ?? (await repositoryNamed(store, listed));
    if (matchesSnapshot(known, listed)) repositories.set(key, known, { noUpdateTTL: true });
    return known;
  }

  function on<Event extends RepositoryEvent>(
    names: Parameters<typeof probot.webhooks.on>[0],
    schema: z.ZodType<Event>,
    handle: (event: Event, repository: Repository, delivery: string) => Promise<void>,
  ): void {
    probot.on(names, async ({ id, payload }) => {
      backpressure.noteArrival();
      const event = schema.parse(payload);
      await handle(event, await repositoryIn(event), id);
    });
  }

  on("pull_request", payloads.pullRequestEvent, async (event, { id }, delivery) => {
    const key = { repositoryId: id, subject: subjectOf(event.pull_request.number) };
    if (event.action === "closed" && event.pull_request.merged) await hintMerge(store, key);
    else if (!isEcho(event)) await hintCard(store, key, detailsIn(event, delivery));
  });

  on(["pull_request_review", "pull_request_review_thread"], payloads.reviewEvent, ({ pull_request }, { id }) =>
    hintCard(store, { repositoryId: id, subject: subjectOf(pull_request.number) }),
  );

  on("issue_comment.created", payloads.commentEvent, async ({ issue, comment }, { id }) => {
    const commands = issue.pull_request ? commandsOf(comment) : [];
    if (commands.length > 0)
      await hintCard(store, { repositoryId: id, subject: subjectOf(issue.number) }, { commands });
  });

  on("check_run", payloads.checkRunEvent, async (event, { id }, delivery) => {
    const { app, head_sha, name, external_id: subject } = event.check_run;
    if (app?.id !== appId) return hintChecks(store, id, head_sha, { of: "run", name, state: stateOf(event.check_run) });
    if (event.action === "completed") return hintChecks(store, id, head_sha, { of: "guard" });
    const command = buttonIn(event, delivery);
    if (command && subject) await hintCard(store, { repositoryId: id, subject }, { commands: [command] });
  });

  on("check_suite", payloads.checkSuiteEvent, async ({ check_suite: suite }, { id }) => {
    if (suite.app?.id !== appId) await hintChecks(store, id, suite.head_sha, { of: "suite", state: stateOf(suite) });
  });

  on("status", payloads.statusEvent, ({ sha, context, state }, { id }) =>
    hintChecks(store, id, sha, { of: "status", name: context, state: stateOfStatus(state) }),
  );

  on("push", payloads.pushEvent, async ({ ref, before, after: tip, forced, deleted }, repository) => {
    const name = /^refs\/heads\/(.+)$/.exec(ref)?.[1];
    const replaced = forced || deleted ? before : undefined;
    if (name !== undefined) await hintBranch(store, repository, { name, tip, replaced });
  });

  on("merge_group.checks_requested", payloads.mergeGroupEvent, async ({ merge_group }, { id }) => {
    const subject = branchNameOf(merge_group.head_ref);
    announce(store.db, { kind: "queue-group", repositoryId: id, subject });
  });

  probot.on(["repository_ruleset", "branch_protection_rule"], async ({ payload }) => {
    // An organisation's ruleset names no repository. The rules are read again before each push anyway.
    if (!payload.repository) return;
    backpressure.noteArrival();
    await hintAccess(store, (await repositoryIn(payloads.repositoryEvent.parse(payload))).id);
  });

  probot.on(["repository", "installation_repositories"], () => announce(store.db, { kind: "repositories" }));
  probot.on("installation", async ({ payload }) => {
    const { id } = payloads.installationEvent.parse(payload).installation;
    // A token keeps the permissions that it was made with.
    app.forgetToken(id);
    announce(store.db, { kind: "repositories" });
    const known = payload.action === "new_permissions_accepted" ? await activeRepositories(store.db, HOST_NAME) : [];
    for (const repository of known.filter(({ access }) => access === String(id)))
      await hintAccess(store, repository.id);
  });
}

/** The Guard's own labels tell it nothing, and neither does a label that is taken off a closed pull request. */
function isEcho({ action, label, pull_request }: z.infer<typeof payloads.pullRequestEvent>): boolean {
  const isOurs = [LABELS.blocked, LABELS.overlap, LABELS.landed].some((name) => isLabel(label, name));
  return isOurs || (action === "unlabeled" && pull_request.state === "closed");
}

function detailsIn(event: z.infer<typeof payloads.pullRequestEvent>, delivery: string): EventDetails {
  const { action, label, before, after, pull_request: pull } = event;
  const actor = actorOf(event.sender);
  if (action === "synchronize" && before && after) return { push: { before, after, actor } };
  if (action !== "labeled" || !isLabel(label, LABELS.ready) || !actor) return {};
  const [at, head, target] = [Date.parse(pull.updated_at), pull.head.sha, pull.base.ref];
  return {
    commands: [{ key: `delivery/${delivery}`, instruction: { verb: "land" }, via: "label", actor, at, head, target }],
  };
}

function buttonIn(event: z.infer<typeof payloads.checkRunEvent>, delivery: string): Command | undefined {
  const actor = actorOf(event.sender);
  const verb = event.action === "rerequested" ? "retry" : event.requested_action?.identifier;
  if (!actor || (verb !== "land" && verb !== "retry")) return undefined;
  // This event alone carries no time, so its arrival stands in, to the second like all the others.
  const at = Math.floor(Date.now() / 1000) * 1000;
  const head = event.check_run.head_sha;
  return { key: `delivery/${delivery}`, instruction: { verb }, via: "button", actor, at, head };
}
