import { randomBytes } from "node:crypto";
import type { Account, Hub } from "./model.js";
import { nextOwnerId } from "./stamps.js";

export function newAccount(login: string, type: Account["type"]): Account {
  return { login, id: nextOwnerId(), type, token: `ghp_${randomBytes(18).toString("hex")}` };
}

export function findAccount(hub: Hub, login: string): Account | undefined {
  return hub.accounts.get(login.toLowerCase());
}

export function createAccount(hub: Hub, login: string, type: Account["type"]): Account {
  if (findAccount(hub, login)) throw new Error(`The sandbox already has an account named ${login}.`);
  const account = newAccount(login, type);
  hub.accounts.set(login.toLowerCase(), account);
  return account;
}
