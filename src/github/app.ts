import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { Probot, ProbotOctokit } from "probot";
import { z } from "zod";
import { remembered } from "../analysis/symbols/maps.js";
import type { Identity } from "../git/commits.js";
import { noReplyDomainOf } from "../model/environment.js";
import type { Meter } from "../model/meter.js";
import { fetchWithDeadline, undefinedIfHidden } from "./http.js";
import { connect, type Installation } from "./installation.js";
import { KnownReplies } from "./known-replies.js";

/** A token lasts an hour, and has to outlive the longest transfer that starts with it. */
const TOKEN_REUSE_MS = 40 * 60_000;

export interface AppOptions {
  appId: number;
  privateKey: string;
  webhookSecret: string;
  apiUrl: string;
  /** Where people reach the service, if that is known. */
  publicUrl?: string;
  writeIntervalMs: number;
  log: Logger;
  meter?: Meter;
}

/** The GitHub App: Probot for its identity and its webhooks, and one client for each installation. */
export class App {
  readonly id: number;
  readonly probot: Probot;
  readonly publicUrl: string | undefined;
  readonly #options: AppOptions;
  readonly #installations = new Map<number, Installation>();
  readonly #tokens = new LRUCache<number, string>({
    max: 10_000,
    ttl: TOKEN_REUSE_MS,
    // The wall clock, which runs on while a laptop sleeps.
    perf: Date,
    // Probot's own `auth({ type: "installation" })` ignores `baseUrl`, and would send the App's signed token to github.com.
    fetchMethod: async (installation_id) => {
      const asApp = await this.probot.auth();
      return (await asApp.rest.apps.createInstallationAccessToken({ installation_id })).data.token;
    },
  });
  readonly #replies = new KnownReplies();
  #slug: string | undefined;
  #botId: number | undefined;

  constructor(options: AppOptions) {
    const { appId, privateKey, webhookSecret: secret, apiUrl: baseUrl, log } = options;
    this.id = appId;
    this.publicUrl = options.publicUrl;
    this.#options = options;
    this.probot = new Probot({
      ...{ appId, privateKey, secret, baseUrl, log },
      request: { fetch: fetchWithDeadline },
      // A job that fails is retried whole. A retry inside it could repeat a write, or sleep while it holds the lease.
      Octokit: ProbotOctokit.defaults((given: object) => ({
        ...given,
        retry: { enabled: false },
        throttle: { enabled: false },
      })),
    });
  }

  async slug(): Promise<string> {
    this.#slug ??= (await (await this.probot.auth()).rest.apps.getAuthenticated()).data?.slug;
    return this.#slug ?? "integration-guard";
  }

  /** GitHub links a commit to the App's bot only by an address that holds the bot's id. */
  async identity(installationId: number): Promise<Identity> {
    const name = `${await this.slug()}[bot]`;
    const { users } = this.installation(installationId).octokit;
    this.#botId ??= (await users.getByUsername({ username: name }).catch(undefinedIfHidden))?.data.id;
    const mailbox = this.#botId === undefined ? name : `${this.#botId}+${name}`;
    return { name, email: `${mailbox}@${noReplyDomainOf(this.#options.apiUrl)}` };
  }

  installation(id: number): Installation {
    return remembered(this.#installations, id, () => this.#connect(id));
  }

  forgetToken(installationId: number): void {
    // Deleting it would abort a fetch that others are waiting for.
    if (this.#tokens.peek(installationId) !== undefined) this.#tokens.delete(installationId);
  }

  #connect(installationId: number): Installation {
    const token = (forceRefresh = false): Promise<string> => this.#tokens.forceFetch(installationId, { forceRefresh });
    const forgetToken = (): void => this.forgetToken(installationId);
    return connect({ ...this.#options, installationId, token, forgetToken, replies: this.#replies });
  }
}

export interface Delivery {
  id: string;
  event: string;
  signature: string;
  body: string;
}

export type Reception = "stored" | "bad-signature" | "malformed";

/** Nothing is parsed before the signature is known to be right. */
export async function receive({ probot }: App, { id, event, signature, body }: Delivery): Promise<Reception> {
  await probot.ready();
  const isSigned =
    signature !== "" && body !== "" && (await probot.webhooks.verify(body, signature).catch(() => false));
  if (!isSigned) return "bad-signature";
  try {
    const payload = z.looseObject({}).parse(JSON.parse(body));
    await probot.webhooks.receive({ id, name: event, payload } as Parameters<typeof probot.webhooks.receive>[0]);
    return "stored";
  } catch (error) {
    const causes: unknown[] = error instanceof AggregateError ? error.errors : [error];
    if (causes.every((cause) => cause instanceof SyntaxError || cause instanceof z.ZodError)) return "malformed";
    throw error;
  }
}
