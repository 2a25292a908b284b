// Sign-in with GitHub, and what the person may then see.
import { hash } from "node:crypto";
import { deleteToken, exchangeWebFlowCode, getWebFlowAuthorizationUrl } from "@octokit/oauth-methods";
import { LRUCache } from "lru-cache";
import type { Actor } from "../model/actor.js";
import { asRejection, type Caller, TRUST_MS } from "./caller.js";
import { clientFor } from "./http.js";

export interface Viewer {
  actor: Actor;
  /** One for each repository that both the person and the App can reach. */
  callers: Caller[];
}

export class SignIn {
  readonly #client;
  readonly #viewers = new LRUCache<string, Viewer, string>({
    max: 1000,
    ttl: TRUST_MS,
    perf: Date,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: token }) => this.#identify(token).catch(asRejection),
  });

  constructor(
    private readonly apiUrl: string,
    clientId: string,
    clientSecret: string,
  ) {
    this.#client = { clientType: "github-app", clientId, clientSecret, request: clientFor(apiUrl).request } as const;
  }

  authorizeUrl(redirectUrl: string, state: string): string {
    const { clientSecret: _, ...client } = this.#client;
    return getWebFlowAuthorizationUrl({ ...client, redirectUrl, state }).url;
  }

  async tokenFor(code: string, redirectUrl: string): Promise<string> {
    return (await exchangeWebFlowCode({ ...this.#client, code, redirectUrl })).authentication.token;
  }

  viewer(token: string, { afresh = false } = {}): Promise<Viewer> {
    return this.#viewers.forceFetch(hash("sha256", token), { context: token, forceRefresh: afresh });
  }

  /** So that a copy of the cookie ends with it. */
  async revoke(token: string): Promise<void> {
    this.#viewers.delete(hash("sha256", token));
    await deleteToken({ ...this.#client, token });
  }

  /** Asking for one repository would not do: GitHub shows a public one to anybody. */
  async #identify(token: string): Promise<Viewer> {
    const octokit = clientFor(this.apiUrl, token);
    const { id, login } = (await octokit.users.getAuthenticated()).data;
    const actor = { id, login, bot: false };
    const { apps } = octokit;
    const callers: Caller[] = [];
    for (const installation of await octokit.paginate(apps.listInstallationsForAuthenticatedUser, { per_page: 100 })) {
      if (installation.suspended_at) continue;
      const query = { installation_id: installation.id, per_page: 100 };
      const repositories = await octokit.paginate(apps.listInstallationReposForAuthenticatedUser, query);
      for (const { id, owner, name, permissions } of repositories) {
        const access = { canPush: permissions?.push ?? false, isAdmin: permissions?.admin ?? false };
        callers.push({ octokit, actor, repo: { owner: owner.login, repo: name }, hostId: String(id), ...access });
      }
    }
    return { actor, callers };
  }
}
