import { expect } from "vitest";
import { addRuleset, protect, rules } from "../support/branch-rules.js";
import type { Repo } from "../support/repo.js";
import { approve, commentInReview, dismissReview, requestChanges } from "../support/reviews.js";
import { scene as test } from "../support/story.js";
import { asApp } from "./as-app.js";
import { UNVERIFIED, type Unverified } from "./state/unverified.js";

type App = Awaited<ReturnType<typeof asApp>>;

/** Each sets a scene, and returns a probe of whether the behaviour that the switch names is on. */
const SCENES: Record<keyof Unverified, (repo: Repo, app: App) => Promise<() => Promise<boolean>>> = {
  async batchesMeetPullRule(repo, app) {
    const pulls = [await repo.openPull({ a: "a" }), await repo.openPull({ b: "b" })];
    await addRuleset(repo, [rules.pullRequest()]);
    return async () => (await app.pushMerge(...pulls)) === "accepted";
  },
  async editedMergesMeetPullRule(repo, app) {
    const { head } = await repo.openPull({ a: "a" });
    await addRuleset(repo, [rules.pullRequest()]);
    const edited = await repo.tree.git("commit-tree", "-p", "main", "-p", head, "-m", "Merge", "main^{tree}");
    return async () => (await app.push(`${edited}:main`)) === "accepted";
  },
  async behindMergesMeetLooseChecks(repo, app) {
    const pull = await repo.openPull({ a: "a" });
    await repo.pushToMain({ b: "b" });
    await pull.reportCheck("test", "success");
    await addRuleset(repo, [rules.checks(["test"])]);
    return async () => (await app.pushMerge(pull)) === "accepted";
  },
  async classicBypassWaivesChecks(repo, app) {
    const pull = await repo.openPull({ a: "a" });
    await protect(repo, {
      required_status_checks: { strict: false, contexts: ["test"] },
      required_pull_request_reviews: { bypass_pull_request_allowances: { apps: ["integration-guard"] } },
    });
    return async () => (await app.merge(pull)) === "merged";
  },
  async squashNeedsSignedHead(repo, app) {
    const pulls = [await repo.openPull({ a: "a" }), await repo.openPull({ b: "b" })];
    await addRuleset(repo, [rules.signedCommits]);
    return async () => (await app.merge(pulls.shift(), "squash")).includes("verified signatures");
  },
  async knownWorkflowsAreExempt(repo, app) {
    const pull = await repo.openPull({ ".github/workflows/ci.yml": "on: push\n" });
    repo.sandbox.setPermissions(repo.name, { workflows: null });
    return async () => (await app.merge(pull)) === "merged";
  },
  async avatarsNameTheirApp(repo) {
    const bot = () => repo.as().users.getByUsername({ username: "ci[bot]" });
    return async () => (await bot()).data.avatar_url.includes(`/in/${repo.sandbox.appIds.ci}`);
  },
  async appsSeeTheirBypass(repo, { api }) {
    const ruleset = { ...repo.address, ruleset_id: await addRuleset(repo, []) };
    return async () => "current_user_can_bypass" in (await api.repos.getRepoRuleset(ruleset)).data;
  },
  async rulesetsNeedAdministration(repo, { api }) {
    repo.sandbox.setPermissions(repo.name, { administration: null });
    const ruleset = { ...repo.address, ruleset_id: await addRuleset(repo, []) };
    return async () => (await api.repos.getRepoRuleset(ruleset).catch((error) => error)).status === 403;
  },
  async reviewDecisionSeesRulesets(repo) {
    await pullNeedingApproval(repo);
    return async () => (await decision(repo)) !== null;
  },
  async commentsWithdrawVerdicts(repo) {
    const { pull, writer } = await pullNeedingApproval(repo);
    await approve(pull, writer);
    await commentInReview(pull, writer);
    return async () => (await decision(repo)) === "REVIEW_REQUIRED";
  },
  async dismissalRevivesVerdicts(repo) {
    const { pull, writer } = await pullNeedingApproval(repo);
    await approve(pull, writer);
    await dismissReview(pull, await requestChanges(pull, writer));
    return async () => (await decision(repo)) === "APPROVED";
  },
  async pushesMergeOnAnyBase(repo) {
    await repo.pushRef("main:next");
    let from = "main";
    return async () => {
      const pull = await repo.openPull({ a: from }, { from, target: "next" });
      from = pull.head;
      await repo.pushRef(`${from}:next`);
      return pull.isMerged();
    };
  },
};

test.for(Object.keys(SCENES) as (keyof Unverified)[])("%s can be flipped", async (name, { repo, sandbox }) => {
  const isOn = await SCENES[name](repo, await asApp(repo));

  expect(await isOn()).toBe(UNVERIFIED[name]);
  sandbox.unverified[name] = !UNVERIFIED[name];
  expect(await isOn()).toBe(!UNVERIFIED[name]);
});

async function pullNeedingApproval(repo: Repo) {
  await addRuleset(repo, [rules.approvals()]);
  return { pull: await repo.openPull({ a: "a" }), writer: await repo.addPerson("writer", "push") };
}

/** Asked at Enterprise Server's path. */
async function decision(repo: Repo) {
  const query = '{ repository(owner: "acme", name: "app") { pullRequest(number: 1) { reviewDecision } } }';
  const { data } = await repo.as().request("POST /api/graphql", { query });
  return data.data.repository.pullRequest.reviewDecision;
}
