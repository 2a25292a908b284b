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

const schema = z.object({
  APP_ID: z.string().regex(/^\d+$/, "must be the App ID, a number, and not the client ID").transform(Number).optional(),
  PRIVATE_KEY: z.string().optional(),
  PRIVATE_KEY_PATH: z.string().optional(),
  WEBHOOK_SECRET: z.string().optional(),
  GITHUB_CLIENT_ID: z.string().optional(),
  GITHUB_CLIENT_SECRET: z.string().optional(),
  GUARD_PUBLIC_URL: originSchema.optional(),
  GITHUB_API_URL: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
  GHE_HOST: z
    .string()
    .regex(/^(https:\/\/)?[\w.:[\]-]+\/?$/i, "must be a host's name, such as github.example.com")
    .transform((host) => host.replace(/^https:\/\/|\/$/gi, ""))
    .optional(),
  GHE_PROTOCOL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["https", "http"], "must be https or http"))
    .default("https"),
  HOST: z.string().default("localhost"),
  PORT: numberFrom(0, 65_535, 3000),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["trace", "debug", "info", "warn", "error", "fatal", "silent"]))
    .default("info"),
  DATABASE_URL: z
    .string()
    .transform(withSchemeInLowerCase)
    .refine((url) => url.startsWith("file:") || (isPostgresql(url) && URL.canParse(url)), NOT_A_DATABASE)
    .refine((url) => !/[?&]schema=(?!public(&|$))/.test(url), "must name no schema but public")
    .optional(),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: "must be a Redis URL, such as redis://:password@host:6379" })
    .transform(withSchemeInLowerCase)
    .optional(),
  GUARD_METRICS_TOKEN: z
    .string()
    .regex(/^[\w.~+/-]+=*$/, "must be letters and digits, such as the output of `openssl rand -hex 32`")
    .optional(),
  GUARD_DATA_DIR: z.string().default(".guard-data"),
  GUARD_SWEEP_SECONDS: numberFrom(1, 86_400, 60),
  GUARD_LEASE_SECONDS: numberFrom(1, 600, 15),
  GUARD_HISTORY_DAYS: numberFrom(30, 36_500, 365),
  GUARD_CLONES_GB: numberFrom(0.001, 100_000, 20),
  GUARD_CACHE_DIR: z.string().optional(),
  GUARD_CACHE_GB: numberFrom(0.001, 100_000, 2),
  GUARD_REGISTRY_INSTALLATIONS: z
    .string()
    .regex(/^[\d\s,]+$/, "must be the ids of installations, numbers with commas between them")
    .transform((ids) => ids.split(/[\s,]+/).filter(Boolean))
    .default([]),
  GUARD_WRITE_INTERVAL_MS: numberFrom(0, 60_000, 1000),
});

export type Environment = z.infer<typeof schema>;

/** A blank variable counts as unset, as `NAME=` in a file means. */
export function parseEnvironment(variables: Record<string, string | undefined>): Environment {
  const entries = Object.entries(variables).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = schema.safeParse(Object.fromEntries(entries));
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
