// Someone who calls our API with a GitHub token of their own.
import { hash } from "node:crypto";
import type { Octokit } from "@octokit/rest";
import { LRUCache } from "lru-cache";
import * as say from "../messages/api.js";
import type { Actor } from "../model/actor.js";
import { errorText } from "../model/redact.js";
import { Rejection } from "../model/rejection.js";
import { clientFor, hasStatus } from "./http.js";
import type { Api } from "./shapes.js";

/** Access that is revoked on GitHub ends here within this time. */
export const TRUST_MS = 60_000;

export interface Caller extends Pick<Api, "octokit" | "repo"> {
  actor: Actor;
  /** GitHub's id for the repository, whatever name the caller used. */
  hostId: string;
  /** For a bot: whether its token was issued for this repository. The settings then say what it may do. */
  canPush: boolean;
  isAdmin: boolean;
}

export type CallerDirectory = (token: string, repo: Api["repo"]) => Promise<Caller>;

/** GitHub alone says who a token is, and whether it may see a repository. */
export function callersOf(baseUrl: string): CallerDirectory {
  const known = new LRUCache<string, Caller>({ max: 10_000, ttl: TRUST_MS, perf: Date });
  return async (token, repo) => {
    const key = hash("sha256", JSON.stringify([token, repo]));
    const caller = known.get(key) ?? (await identify(baseUrl, token, repo).catch(asRejection));
    known.set(key, caller, { noUpdateTTL: true });
    return caller;
  };
}

/** For a `catch` on a call that was made with the caller's token. */
export function asRejection(error: unknown): never {
  if (hasStatus(error, 401)) throw new Rejection("unauthenticated", say.BAD_TOKEN);
  if (hasStatus(error, 404)) throw new Rejection("missing", say.NO_REPOSITORY);
  if (hasStatus(error, 403) || hasStatus(error, 429))
    throw new Rejection("forbidden", say.refusedByGitHub(errorText(error)));
  if (hasStatus(error, 422)) throw new Rejection("invalid", say.refusedByGitHub(errorText(error)));
  throw error;
}

async function identify(baseUrl: string, auth: string, repo: Api["repo"]): Promise<Caller> {
  const octokit = clientFor(baseUrl, auth);
  const [{ data }, actor] = await Promise.all([octokit.repos.get(repo), actorBehind(octokit)]);
  const current = { owner: data.owner.login, repo: data.name };
  const canPush = actor.bot ? data.private || (await isInstalledOn(octokit, data.id)) : data.permissions?.push === true;
  return { octokit, repo: current, actor, hostId: String(data.id), canPush, isAdmin: data.permissions?.admin === true };
}

/** Every token can see a public repository, and the workflows of all repositories share one bot account. */
async function isInstalledOn(octokit: Octokit, repositoryId: number): Promise<boolean> {
  const pages = octokit.paginate.iterator(octokit.apps.listReposAccessibleToInstallation, { per_page: 100 });
  for await (const { data } of pages) if (data.some(({ id }) => id === repositoryId)) return true;
  return false;
}

async function actorBehind(octokit: Octokit): Promise<Actor> {
  try {
    const { id, login, type } = (await octokit.users.getAuthenticated()).data;
    return { id, login, bot: type === "Bot" };
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    // An App's token, such as a workflow's, may ask who it is only through GraphQL.
    const { viewer } = await octokit.graphql<{ viewer: { login: string; databaseId: number } }>(
      "{ viewer { login databaseId } }",
    );
    return { id: viewer.databaseId, login: viewer.login, bot: viewer.login.endsWith("[bot]") };
  }
}
