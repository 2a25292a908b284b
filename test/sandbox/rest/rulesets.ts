import { fullRef } from "../git/history.js";
import { allows, NEEDS } from "../http/access.js";
import { validationFailed } from "../http/api-error.js";
import { bypassMode } from "../rules/bypass.js";
import { rulesetsOn } from "../rules/in-force.js";
import { type Ruleset, rulesetInput } from "../rules/schemas.js";
import { emit } from "../state/events.js";
import type { Repository } from "../state/model.js";
import { nextOwnerId, timestamp } from "../state/stamps.js";
import { rulesetSummary, rulesetView } from "../views/rules.js";
import { type Call, REPO, type Routes, readBody, repositoryOf, withId } from "./call.js";
import { pageOf } from "./paging.js";

export function rulesetRoutes(api: Routes): void {
  api.get(`${REPO}/rulesets`, (c) => {
    const repository = repositoryOf(c, NEEDS.metadata);
    return c.json(pageOf(c, repository.rulesets).map((ruleset) => rulesetSummary(c.env.hub, repository, ruleset)));
  });

  api.post(`${REPO}/rulesets`, async (c) => {
    const repository = repositoryOf(c, NEEDS.administer);
    const ruleset = {
      ...(await readBody(c, rulesetInput)),
      id: nextOwnerId(),
      createdAt: timestamp(),
      updatedAt: timestamp(),
    };
    requireValid(repository, ruleset);
    repository.rulesets.push(ruleset);
    announce(c, repository, ruleset, "created");
    return c.json(callersView(c, repository, ruleset), 201);
  });

  api.get(`${REPO}/rulesets/:id`, (c) => {
    const repository = repositoryOf(
      c,
      c.env.hub.unverified.rulesetsNeedAdministration ? NEEDS.readAdministration : NEEDS.metadata,
    );
    return c.json(callersView(c, repository, withId(c, repository.rulesets)));
  });

  api.put(`${REPO}/rulesets/:id`, async (c) => {
    const repository = repositoryOf(c, NEEDS.administer);
    const ruleset = withId(c, repository.rulesets);
    const edited = { ...ruleset, ...(await readBody(c, rulesetInput, ruleset)), updatedAt: timestamp() };
    requireValid(repository, edited);
    Object.assign(ruleset, edited);
    announce(c, repository, ruleset, "edited");
    return c.json(callersView(c, repository, ruleset));
  });

  api.delete(`${REPO}/rulesets/:id`, (c) => {
    const repository = repositoryOf(c, NEEDS.administer);
    const ruleset = withId(c, repository.rulesets);
    repository.rulesets = repository.rulesets.filter((other) => other !== ruleset);
    announce(c, repository, ruleset, "deleted");
    return c.body(null, 204);
  });

  api.get(`${REPO}/rules/branches/:branch{.+}`, (c) => {
    const repository = repositoryOf(c, NEEDS.metadata);
    const source = { ruleset_source_type: "Repository", ruleset_source: repository.fullName };
    const rules = rulesetsOn(repository, fullRef(c.req.param("branch"))).flatMap(({ id, rules }) =>
      rules.map((rule) => ({ ...rule, ...source, ruleset_id: id })),
    );
    return c.json(pageOf(c, rules));
  });
}

function requireValid({ rulesets }: Repository, { id, name, conditions: { ref_name } }: Ruleset): void {
  const error = { resource: "Ruleset", code: "custom" };
  if (rulesets.some((other) => other.id !== id && other.name === name)) {
    throw validationFailed({ ...error, field: "name", message: "Name must be unique" });
  }
  const invalid = [...ref_name.include, ...ref_name.exclude].filter(
    (pattern) => !/^(refs\/.|~ALL$|~DEFAULT_BRANCH$)/.test(pattern),
  );
  if (invalid.length > 0) {
    throw validationFailed({
      ...error,
      field: "conditions",
      message: `Invalid target patterns: '${invalid.join("', '")}'`,
    });
  }
}

/** Only whoever may edit a ruleset sees its bypass list. */
function callersView({ env: { hub, caller } }: Call, repository: Repository, ruleset: Ruleset) {
  const mode = bypassMode(hub, repository, ruleset, caller) ?? "never";
  const told = caller.kind === "user" || hub.unverified.appsSeeTheirBypass;
  return {
    ...rulesetView(hub, repository, ruleset),
    ...(!allows(hub, caller, repository, NEEDS.administer) && { bypass_actors: undefined }),
    ...(told && { current_user_can_bypass: mode === "pull_request" ? "pull_requests_only" : mode }),
  };
}

function announce({ env: { hub, caller } }: Call, repository: Repository, ruleset: Ruleset, action: string): void {
  const payload = { action, repository_ruleset: rulesetView(hub, repository, ruleset) };
  emit(hub, repository, "repository_ruleset", caller.account, payload);
}
