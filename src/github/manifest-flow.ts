// Creating the App on GitHub from `app.yml`.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { BlockList, isIP } from "node:net";
import { parse } from "yaml";
import { isCloud } from "../model/environment.js";
import { clientFor } from "./http.js";
import type { SavedApp } from "./saved-app.js";

export interface AppPlan {
  name: string;
  /** Empty for the person's own account. */
  organization: string;
  publicUrl: string;
}

const PRIVATE_NETWORKS = ["10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"];
const THIS_HOST_OR_LINK = ["0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "::/127", "fe80::/10"];
const PRIVATE = new BlockList();
for (const range of [...PRIVATE_NETWORKS, ...THIS_HOST_OR_LINK]) {
  const [address = "", bits] = range.split("/");
  PRIVATE.addSubnet(address, Number(bits), isIP(address) === 6 ? "ipv6" : "ipv4");
}

/** By its name alone. An Enterprise Server may share a private network with the service, but never its loopback. */
export function canGitHubReach(publicUrl: string, webUrl: string): boolean {
  const host = new URL(publicUrl).hostname.replace(/^\[|\]$/g, "");
  if (/(^|\.)localhost$|^127\.[\d.]+$|^::1$/.test(host)) return false;
  if (!isCloud(new URL(webUrl).host)) return true;
  if (isIP(host)) return !PRIVATE.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
  return host.includes(".") && !/\.(local|internal|lan|home\.arpa)$/.test(host);
}

/** `returnTo` is the origin at which the operator's browser has the service now. */
export async function manifestFor({ name, publicUrl }: AppPlan, webUrl: string, returnTo: string): Promise<object> {
  const active = canGitHubReach(publicUrl, webUrl);
  return {
    ...(await readManifest()),
    name,
    url: publicUrl,
    // GitHub wants a public address even for a webhook that is switched off.
    hook_attributes: { url: `${active ? publicUrl : "https://example.com"}/api/github/webhooks`, active },
    redirect_url: `${returnTo}/setup/created`,
    callback_urls: [`${publicUrl}/auth/callback`],
    setup_url: `${publicUrl}/installed`,
    setup_on_update: true,
  };
}

export function registrationUrl({ organization }: AppPlan, webUrl: string, state: string): string {
  return `${webUrl}${organization && `/organizations/${organization}`}/settings/apps/new?state=${state}`;
}

export async function convertManifest(
  apiUrl: string,
  code: string,
  publicUrl: string,
): Promise<{ app: SavedApp; installUrl: string }> {
  const { data } = await clientFor(apiUrl).apps.createFromManifest({ code });
  const { id: appId, pem: privateKey, client_id: clientId, client_secret: clientSecret } = data;
  // With its webhook off an App may have none, and the service must never run without one.
  const webhookSecret = data.webhook_secret || randomBytes(32).toString("hex");
  return {
    app: { appId, privateKey, webhookSecret, clientId, clientSecret, publicUrl },
    installUrl: `${data.html_url}/installations/new`,
  };
}

/** What the App should have is what `app.yml` asks for. */
interface Manifest {
  name: string;
  default_permissions: Record<string, string>;
  default_events: string[];
}

export async function lackingPermissions(held: Record<string, string | undefined>): Promise<[string, string][]> {
  const wanted = Object.entries((await readManifest()).default_permissions);
  return wanted.filter(([name, level]) => ![level, "write", "admin"].includes(held[name] ?? ""));
}

export async function lackingEvents(heard: string[]): Promise<string[]> {
  return (await readManifest()).default_events.filter((event) => !heard.includes(event));
}

async function readManifest(): Promise<Manifest> {
  return parse(await readFile(new URL("../../app.yml", import.meta.url), "utf8"));
}
