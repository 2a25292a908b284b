import { createPrivateKey } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Environment } from "../model/environment.js";
import { UserError } from "../model/user-error.js";
import type { AppOptions } from "./app.js";

export type Credentials = Pick<AppOptions, "appId" | "privateKey" | "webhookSecret">;

/** With no webhook secret Probot would fall back on a public one, so that counts as having no credentials. */
export async function credentialsIn(env: Environment): Promise<Credentials | { missing: string[] }> {
  const { APP_ID, WEBHOOK_SECRET } = env;
  const privateKey = await privateKeyIn(env);
  if (APP_ID && privateKey && WEBHOOK_SECRET) return { appId: APP_ID, privateKey, webhookSecret: WEBHOOK_SECRET };
  const given = Object.entries({ APP_ID, PRIVATE_KEY_PATH: privateKey, WEBHOOK_SECRET });
  return { missing: given.filter(([, value]) => !value).map(([name]) => name) };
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
