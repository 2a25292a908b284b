import { LRUCache } from "lru-cache";
import { code } from "../messages/text.js";
import type { BranchRule, Bypass } from "../model/branch-rules.js";
import { hasStatus, isNotPermitted, undefinedIfHidden, undefinedIfMissing } from "./http.js";
import { CLASSIC, classicRules, demandsOf, type RulesetRule, repositoryRule } from "./rule-shapes.js";
import type { Api } from "./shapes.js";

const TRUST_MS = 60_000;
const BYPASSES: Record<string, Bypass> = {
  always: "always",
  exempt: "always",
  pull_requests_only: "merges",
  never: "never",
};

/** One repository's rules, as last read. */
export class KnownRules {
  readonly #byBranch = new LRUCache<string, Promise<BranchRule[]>>({
    max: 100,
    ttl: TRUST_MS,
    ttlResolution: 0,
    perf: Date,
  });

  read(api: Api, branch: string, afresh: boolean): Promise<BranchRule[]> {
    const known = afresh ? undefined : this.#byBranch.get(branch);
    if (known) return known;
    const rules = readRules(api, branch);
    this.#byBranch.set(branch, rules);
    rules.catch(() => this.#byBranch.peek(branch) === rules && this.#byBranch.delete(branch));
    return rules;
  }

  forget(): void {
    this.#byBranch.clear();
  }
}

/** Classic protection and every ruleset apply together. */
export async function readRules(api: Api, branch: string): Promise<BranchRule[]> {
  const [rulesets, classic, repository] = await Promise.all([
    readRulesets(api, branch),
    readClassic(api, branch),
    // This also fails for a repository that we can no longer see, which would seem to have no rules.
    api.octokit.repos.get(api.repo),
  ]);
  return [...rulesets, ...classic, repositoryRule(repository.data)];
}

async function readRulesets(api: Api, branch: string): Promise<BranchRule[]> {
  const { octokit, repo } = api;
  const rules: RulesetRule[] = await octokit
    .paginate(octokit.repos.getBranchRules, { ...repo, branch, per_page: 100 })
    .catch(noneIfUnavailable);
  const ids = [...new Set(rules.map((rule) => rule.ruleset_id))];
  const origins = new Map(await Promise.all(ids.map(async (id) => [id, await readOrigin(api, id)] as const)));
  return rules.flatMap((rule) =>
    demandsOf(rule).map((demand) => ({ ...demand, ...UNKNOWN_ORIGIN, ...origins.get(rule.ruleset_id) })),
  );
}

const UNKNOWN_ORIGIN = { source: "A ruleset", bypass: "unknown" } as const;

async function readOrigin(
  { octokit, repo }: Api,
  id: number | undefined,
): Promise<Pick<BranchRule, "source" | "bypass">> {
  if (id === undefined) return UNKNOWN_ORIGIN;
  const response = await octokit.repos
    .getRepoRuleset({ ...repo, ruleset_id: id, includes_parents: true })
    .catch(undefinedIfHidden);
  if (!response) return UNKNOWN_ORIGIN;
  const { name, current_user_can_bypass: bypass = "" } = response.data;
  return { source: `The ruleset ${code(name)}`, bypass: BYPASSES[bypass] ?? "unknown" };
}

async function readClassic({ octokit, repo, slug }: Api, branch: string): Promise<BranchRule[]> {
  try {
    return classicRules((await octokit.repos.getBranchProtection({ ...repo, branch })).data, await slug());
  } catch (error) {
    // Any other 404 may be GitHub's way of not showing it.
    const isHidden =
      isNotPermitted(error) || (hasStatus(error, 404) && !/branch not (protected|found)/i.test(String(error)));
    if (!isHidden) return noneIfUnavailable(error);
    // Without Administration, GitHub tells only whether there is any.
    const summary = (await octokit.repos.getBranch({ ...repo, branch }).catch(undefinedIfMissing))?.data;
    const isProtected = summary?.protection?.enabled ?? summary?.protected;
    return isProtected ? [{ kind: "unreadable", source: CLASSIC, bypass: "unknown" }] : [];
  }
}

/** An older Enterprise Server has no rulesets, and a private repository on the free plan has no rules of either kind. */
function noneIfUnavailable(error: unknown): [] {
  if (hasStatus(error, 404) || (hasStatus(error, 403) && /upgrade to github/i.test(String(error)))) return [];
  throw error;
}
