import { generateKeyPair, type KeyPairKeyObjectResult, randomBytes } from "node:crypto";
import { mkdtemp, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";
import { z } from "zod";
import { RateLimits } from "../http/rate-limits.js";
import { Webhooks } from "../http/webhooks.js";
import { newAccount } from "./accounts.js";
import type { App, Hub, Permissions } from "./model.js";
import { nextOwnerId } from "./stamps.js";
import { UNVERIFIED } from "./unverified.js";

const manifestSchema = z.object({
  default_permissions: z.record(z.string(), z.enum(["read", "write"])),
  default_events: z.array(z.string()),
});

let keyPair: Promise<KeyPairKeyObjectResult> | undefined;

/** Made once per process: finding primes takes longer than the rest of a start. */
export function appKeyPair(): Promise<KeyPairKeyObjectResult> {
  keyPair ??= promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
  return keyPair;
}

/** The hub's `url` is empty until its server listens. */
export async function createHub(): Promise<Hub> {
  const manifest = manifestSchema.parse(parse(await readFile(new URL("../../../app.yml", import.meta.url), "utf8")));
  const app = newApp("integration-guard", "Integration Guard", manifest.default_permissions, manifest.default_events);
  const ci = newApp("ci", "CI", { checks: "write" }, []);
  const admin = newAccount("admin", "User");
  const queueBot = newAccount("github-merge-queue[bot]", "Bot");
  return {
    url: "",
    appKey: (await appKeyPair()).publicKey,
    folder: await mkdtemp(join(tmpdir(), "guard-sandbox-")),
    admin,
    app,
    ci,
    apps: [app, ci],
    queueBot,
    signingSecret: randomBytes(32),
    accounts: new Map([admin, app.bot, ci.bot, queueBot].map((account) => [account.login, account])),
    repositories: new Map(),
    formerNames: new Map(),
    teams: [],
    installations: [],
    installationTokens: new Map(),
    oauth: {
      clientId: `Iv23${randomBytes(8).toString("hex")}`,
      clientSecret: randomBytes(20).toString("hex"),
      callbackUrls: ["http://127.0.0.1/auth/callback"],
      codes: new Map(),
      manifests: new Map(),
      userTokens: new Map(),
    },
    webhooks: new Webhooks(),
    rateLimits: new RateLimits(),
    unverified: { ...UNVERIFIED },
  };
}

/** Another App that reports on commits. Its bot's token acts as that App. */
export function addCiApp(hub: Hub, slug: string, isPrivate: boolean): App {
  const app = {
    ...newApp(slug, slug === "github-actions" ? "GitHub Actions" : slug, { checks: "write" }, []),
    isPrivate,
  };
  hub.apps.push(app);
  hub.accounts.set(app.bot.login, app.bot);
  return app;
}

function newApp(slug: string, name: string, permissions: Permissions, events: string[]): App {
  const bot = newAccount(`${slug}[bot]`, "Bot");
  return { id: nextOwnerId(), slug, name, bot, permissions: { metadata: "read", ...permissions }, events };
}
