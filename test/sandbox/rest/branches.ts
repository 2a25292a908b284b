import { branchOf, branchTip } from "../git/history.js";
import { NEEDS, type Need } from "../http/access.js";
import { found, validationFailed } from "../http/api-error.js";
import { isProtected } from "../rules/in-force.js";
import { type Protection, protectionInput } from "../rules/schemas.js";
import { emit } from "../state/events.js";
import type { Hub, Repository } from "../state/model.js";
import { nextOwnerId } from "../state/stamps.js";
import { verifiedCommitView } from "../views/commits.js";
import { pageUrl, restUrl } from "../views/owners.js";
import { protectionRuleView, protectionSummary, protectionUrl, protectionView } from "../views/rules.js";
import { type Call, REPO, type Routes, readBody, repositoryOf, requireCommit } from "./call.js";
import { pageOf } from "./paging.js";

const BRANCH = `${REPO}/branches/:branch{.+}`;
const PROTECTION = `${BRANCH}/protection`;

export function branchRoutes(api: Routes): void {
  api.get(PROTECTION, (c) => {
    const { repository, branch, protection } = protectionOf(c, NEEDS.readAdministration);
    return c.json(protectionView(c.env.hub, repository, branch, protection));
  });

  api.put(PROTECTION, async (c) => {
    const { repository, branch } = branchIn(c, NEEDS.administer);
    const input = await readBody(c, protectionInput);
    const hasLists = input.restrictions || input.required_pull_request_reviews?.bypass_pull_request_allowances;
    if (hasLists && repository.owner.type !== "Organization") {
      const message = "Only organization repositories can have users and team restrictions";
      throw validationFailed({ resource: "ProtectedBranch", code: "custom", message });
    }
    const earlier = repository.protections.get(branch);
    const protection = { id: nextOwnerId(), required_signatures: false, ...earlier, ...input };
    repository.protections.set(branch, protection);
    announce(c, repository, branch, protection, earlier ? "edited" : "created");
    return c.json(protectionView(c.env.hub, repository, branch, protection));
  });

  api.delete(PROTECTION, (c) => {
    const { repository, branch, protection } = protectionOf(c, NEEDS.administer);
    repository.protections.delete(branch);
    announce(c, repository, branch, protection, "deleted");
    return c.body(null, 204);
  });

  for (const name of ["required_signatures", "enforce_admins"] as const) {
    api.on(["GET", "POST", "DELETE"], `${PROTECTION}/${name}`, (c) => {
      const { method } = c.req;
      const { repository, branch, protection } = protectionOf(
        c,
        method === "GET" ? NEEDS.readAdministration : NEEDS.administer,
      );
      if (method !== "GET") {
        protection[name] = method === "POST";
        announce(c, repository, branch, protection, "edited");
      }
      return method === "DELETE"
        ? c.body(null, 204)
        : c.json(protectionView(c.env.hub, repository, branch, protection)[name]);
    });
  }

  for (const name of ["required_status_checks", "required_pull_request_reviews", "restrictions"] as const) {
    api.get(`${PROTECTION}/${name}`, (c) => {
      const { repository, branch, protection } = protectionOf(c, NEEDS.readAdministration);
      return c.json(found(protectionView(c.env.hub, repository, branch, protection)[name]));
    });
  }

  api.get(`${REPO}/branches`, (c) => {
    const repository = repositoryOf(c, NEEDS.readContents);
    const wanted = c.req.query("protected");
    const branches = [...repository.refs.keys()]
      .flatMap((ref) => branchOf(ref) ?? [])
      .filter((branch) => wanted === undefined || String(isProtected(repository, branch)) === wanted);
    return c.json(pageOf(c, branches).map((branch) => branchSummary(c.env.hub, repository, branch)));
  });

  api.get(BRANCH, async (c) => {
    const { hub } = c.env;
    const { repository, branch, tip } = branchIn(c, NEEDS.readContents);
    const path = encodeURIComponent(branch);
    return c.json({
      ...branchSummary(hub, repository, branch),
      commit: await verifiedCommitView(hub, repository, await requireCommit(repository, tip)),
      _links: {
        self: `${restUrl(hub, repository)}/branches/${path}`,
        html: `${pageUrl(hub, repository)}/tree/${path}`,
      },
    });
  });
}

function branchSummary(hub: Hub, repository: Repository, name: string) {
  const sha = branchTip(repository, name);
  return {
    name,
    commit: { sha, url: `${restUrl(hub, repository)}/commits/${sha}` },
    protected: isProtected(repository, name),
    protection: protectionSummary(repository.protections.get(name)),
    protection_url: protectionUrl(hub, repository, name),
  };
}

function branchIn(c: Call, need: Need) {
  const repository = repositoryOf(c, need);
  const branch = c.req.param("branch") ?? "";
  return { repository, branch, tip: found(branchTip(repository, branch), "Branch not found") };
}

function protectionOf(c: Call, need: Need) {
  const { repository, branch } = branchIn(c, need);
  return { repository, branch, protection: found(repository.protections.get(branch), "Branch not protected") };
}

function announce({ env }: Call, repository: Repository, branch: string, protection: Protection, action: string): void {
  const rule = protectionRuleView(repository, branch, protection);
  emit(env.hub, repository, "branch_protection_rule", env.caller.account, { action, rule });
}
