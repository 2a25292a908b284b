import { createPrivateKey } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Environment } from "../model/environment.js";
import { UserError } from "../model/user-error.js";
import type { AppOptions } from "./app.js";
import { readSavedApp } from "./saved-app.js";

export type Credentials = Pick<AppOptions, "appId" | "privateKey" | "webhookSecret" | "publicUrl"> & {
  clientId?: string;
  clientSecret?: string;
};

/** `isUnset` when the environment names no App at all, and set-up has made none. */
export interface Lacking {
  missing: string[];
  isUnset: boolean;
}

/** With no webhook secret Probot would fall back on a public one, so that counts as having no credentials. */
export async function credentialsIn(env: Environment): Promise<Credentials | Lacking> {
  // An App that the environment names has nothing to do with the saved one.
  const saved = env.APP_ID === undefined ? await readSavedApp(env.GUARD_DATA_DIR) : undefined;
  const appId = env.APP_ID ?? saved?.appId;
  const privateKey = (await privateKeyIn(env)) ?? saved?.privateKey;
  const webhookSecret = env.WEBHOOK_SECRET ?? saved?.webhookSecret;
  if (appId && privateKey && webhookSecret) {
    return {
      ...{ appId, privateKey, webhookSecret },
      clientId: env.GITHUB_CLIENT_ID ?? saved?.clientId,
      clientSecret: env.GITHUB_CLIENT_SECRET ?? saved?.clientSecret,
      publicUrl: env.GUARD_PUBLIC_URL ?? saved?.publicUrl,
    };
  }
  const given = Object.entries({ APP_ID: appId, PRIVATE_KEY_PATH: privateKey, WEBHOOK_SECRET: webhookSecret });
  const missing = given.filter(([, value]) => !value).map(([name]) => name);
  return { missing, isUnset: missing.length === given.length };
}

async function privateKeyIn({ PRIVATE_KEY: text, PRIVATE_KEY_PATH: path }: Environment): Promise<string | undefined> {
  if (!text && !path) return undefined;
  try {
    const pem = text ? pemOf(text) : await readFile(path ?? "", "utf8");
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch (error) {
    const name = text ? "PRIVATE_KEY" : "PRIVATE_KEY_PATH";
    throw new UserError(`${name} does not give the App's private key in PEM form: ${(error as Error).message}`);
  }
}

/** Probot's two ways of fitting a key on one line: `\n` for line breaks, or base64. */
function pemOf(text: string): string {
  return text.includes("-----BEGIN") ? text.replaceAll("\\n", "\n") : Buffer.from(text, "base64").toString();
}
