import { z } from "zod";
import { UserError } from "./user-error.js";

function numberFrom(least: number, most: number, fallback: number) {
  const error = `must be a number from ${least} to ${most}`;
  return z.coerce.number({ error }).min(least, error).max(most, error).default(fallback);
}

const NOT_AN_ORIGIN = "must be an http or https address with no path, such as https://guard.example.com";

const NOT_A_DATABASE =
  "must name a SQLite file, such as file:/data/guard.db, or PostgreSQL, such as postgresql://user:password@host/guard " +
  "with any /, ? or # in the password percent-encoded";

export const originSchema = z
  .url({ protocol: /^https?$/, error: NOT_AN_ORIGIN })
  .transform((text) => new URL(text))
  .refine(({ href, origin }) => href === `${origin}/`, NOT_AN_ORIGIN)
  .transform(({ origin }) => origin);

/** The manual's table of variables is generated from these descriptions. */
export const environmentSchema = z.object({
  APP_ID: z
    .string()
    .regex(/^\d+$/, "must be the App ID, a number, and not the client ID")
    .transform(Number)
    .optional()
    .describe("The App ID. When it is set, `app.json` is not read."),
  PRIVATE_KEY: z.string().optional().describe("The private key: as it is, with `\\n` for line breaks, or in base64."),
  PRIVATE_KEY_PATH: z.string().optional().describe("The private key's `.pem` file, in place of `PRIVATE_KEY`."),
  WEBHOOK_SECRET: z.string().optional().describe("The webhook secret."),
  GITHUB_CLIENT_ID: z
    .string()
    .optional()
    .describe("The client ID. Without it and its secret, cards land but there is no web app."),
  GITHUB_CLIENT_SECRET: z.string().optional().describe("The client secret."),
  GUARD_PUBLIC_URL: originSchema
    .optional()
    .describe("Where people reach the service, with no path. It is needed behind a proxy."),
  GITHUB_API_URL: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .optional()
    .describe("The root of the REST API, if not `https://api.github.com`. It overrides `GHE_HOST`."),
  GHE_HOST: z
    .string()
    .regex(/^(https:\/\/)?[\w.:[\]-]+\/?$/i, "must be a host's name, such as github.example.com")
    .transform((host) => host.replace(/^https:\/\/|\/$/gi, ""))
    .optional()
    .describe("The host name of a GitHub Enterprise Server, or `<subdomain>.ghe.com`."),
  GHE_PROTOCOL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["https", "http"], "must be https or http"))
    .default("https")
    .describe("That server's protocol, `https` or `http`."),
  HOST: z.string().default("localhost").describe("The address to listen on."),
  PORT: numberFrom(0, 65_535, 3000).describe("The port to listen on."),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["trace", "debug", "info", "warn", "error", "fatal", "silent"]))
    .default("info")
    .describe("A level from `trace` to `fatal`, or `silent`."),
  DATABASE_URL: z
    .string()
    .transform(withSchemeInLowerCase)
    .refine((url) => url.startsWith("file:") || (isPostgresql(url) && URL.canParse(url)), NOT_A_DATABASE)
    .refine((url) => !/[?&]schema=(?!public(&|$))/.test(url), "must name no schema but public")
    .optional()
    .describe("`postgresql://user:password@host/name`, or another SQLite file as `file:/path/guard.db`."),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: "must be a Redis URL, such as redis://:password@host:6379" })
    .transform(withSchemeInLowerCase)
    .optional()
    .describe("A `redis://` or `rediss://` address, for running several processes."),
  GUARD_METRICS_TOKEN: z
    .string()
    .regex(/^[\w.~+/-]+=*$/, "must be letters and digits, such as the output of `openssl rand -hex 32`")
    .optional()
    .describe("The bearer token for `/metrics`, which answers 403 until one is set."),
  GUARD_DATA_DIR: z
    .string()
    .default(".guard-data")
    .describe("The folder for `guard.db`, `app.json` and `clones/`. Its disk must allow programs to run."),
  GUARD_SWEEP_SECONDS: numberFrom(1, 86_400, 60).describe("The time between sweeps."),
  GUARD_LEASE_SECONDS: numberFrom(1, 600, 15).describe("How long a dead process can keep a repository from landing."),
  GUARD_HISTORY_DAYS: numberFrom(30, 36_500, 365).describe(
    "How long ended cards and the audit log are kept, at least 30.",
  ),
  GUARD_CLONES_GB: numberFrom(0.001, 100_000, 20).describe(
    "The disk space for one process's clones. A clone with an open card is never removed.",
  ),
  GUARD_CACHE_DIR: z.string().optional().describe("The cache folder, by default `cache` in the data folder."),
  GUARD_CACHE_GB: numberFrom(0.001, 100_000, 2).describe("The disk space for packages' types."),
  GUARD_REGISTRY_INSTALLATIONS: z
    .string()
    .regex(/^[\d\s,]+$/, "must be the ids of installations, numbers with commas between them")
    .transform((ids) => ids.split(/[\s,]+/).filter(Boolean))
    .default([])
    .describe("The ids of the installations that may use npm's credentials, separated by commas."),
  GUARD_WRITE_INTERVAL_MS: numberFrom(0, 60_000, 1000).describe(
    "The pause between one installation's writes to GitHub's API.",
  ),
});

export type Environment = z.infer<typeof environmentSchema>;

/** A blank variable counts as unset, as `NAME=` in a file means. */
export function parseEnvironment(variables: Record<string, string | undefined>): Environment {
  const entries = Object.entries(variables).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = environmentSchema.safeParse(Object.fromEntries(entries));
  if (parsed.success) return parsed.data;
  throw new UserError(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
}

export function isPostgresql(databaseUrl: string): boolean {
  return /^postgres(ql)?:\/\//.test(databaseUrl);
}

function withSchemeInLowerCase(url: string): string {
  return url.replace(/^\w+:/, (scheme) => scheme.toLowerCase());
}

export function apiUrlOf({ GITHUB_API_URL, GHE_HOST, GHE_PROTOCOL }: Environment): string {
  if (GITHUB_API_URL) return GITHUB_API_URL.replace(/\/+$/, "");
  const host = (GHE_HOST ?? "github.com").toLowerCase();
  return isCloud(host) ? `https://api.${host.replace(/^api\./, "")}` : `${GHE_PROTOCOL}://${host}/api/v3`;
}

/** Where GitHub's own pages are. */
export function webUrlOf(apiUrl: string): string {
  const { host } = new URL(apiUrl);
  return isCloud(host) ? `https://${host.replace(/^api\./, "")}` : apiUrl.replace(/\/api\/v3$/, "");
}

/** GitHub itself runs these, with the API on a host of its own. An Enterprise Server has it under a path. */
export function isCloud(host: string): boolean {
  return /^(api\.)?(github|[\w-]+\.ghe)\.com$/.test(host);
}

/** Where the addresses that stand for accounts are. */
export function noReplyDomainOf(apiUrl: string): string {
  const { hostname } = new URL(webUrlOf(apiUrl));
  return `users.noreply.${isCloud(hostname) || apiUrl.endsWith("/api/v3") ? hostname : "github.com"}`;
}
