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

export function noreplyAddress({ id, login }: Account): string {
  return `${id}+${login}@users.noreply.github.com`;
}

export function accountWithEmail(hub: Hub, email: string): Account | undefined {
  const login = /^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/i.exec(email)?.[1];
  if (login) return findAccount(hub, login);
  return [...hub.accounts.values()].find((account) => account.email?.toLowerCase() === email.toLowerCase());
}
