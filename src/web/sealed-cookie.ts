import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { defaults, seal, unseal } from "iron-webcrypto";

export interface CookieTerms {
  name: string;
  secret: string;
  lifeSeconds: number;
  isSecure: boolean;
}

/** A cookie that is encrypted, signed, and expires by a date inside the seal. */
export class SealedCookie<Content> {
  constructor(private readonly terms: CookieTerms) {}

  async read(c: Context): Promise<Content | undefined> {
    const sealed = getCookie(c, this.#name);
    if (sealed === undefined) return undefined;
    return (await unseal(sealed, this.#password, defaults).catch(() => undefined)) as Content | undefined;
  }

  async write(c: Context, content: Content): Promise<void> {
    const { lifeSeconds: maxAge, isSecure: secure } = this.terms;
    const sealed = await seal(content, this.#password, { ...defaults, ttl: maxAge * 1000 });
    setCookie(c, this.#name, sealed, { httpOnly: true, sameSite: "Lax", path: "/", secure, maxAge });
  }

  clear(c: Context): void {
    deleteCookie(c, this.#name, { path: "/", secure: this.terms.isSecure });
  }

  /** The prefix keeps a neighbouring subdomain from planting one. */
  get #name(): string {
    return `${this.terms.isSecure ? "__Host-" : ""}${this.terms.name}`;
  }

  /** With the name in it, one cookie cannot stand in for another. */
  get #password(): string {
    return `${this.terms.name} ${this.terms.secret}`;
  }
}

export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}
