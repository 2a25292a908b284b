import { ApiError } from "./api-error.js";
import type { Caller } from "./authentication.js";

export interface Limits {
  /** The primary limit. REST and GraphQL each have this many. */
  requestsPerHour?: number;
  writesPerMinute?: number;
  writesPerHour?: number;
  /** A read costs one point and a write five. */
  pointsPerMinute?: number;
  concurrent?: number;
}

const GITHUB_LIMITS = {
  requestsPerHour: 5000,
  writesPerMinute: 80,
  writesPerHour: 500,
  pointsPerMinute: 900,
  concurrent: 100,
} satisfies Limits;

export type Resource = "core" | "graphql";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** Counts every caller's requests in fixed windows. Only installations are refused, and only past `enforced`. */
export class RateLimits {
  enforced: Limits = {};
  readonly #windows = new Map<string, { used: number; endsAt: number }>();
  #running = 0;

  /** Starts every count afresh. */
  enforce(limits: Limits): void {
    this.enforced = limits;
    this.#windows.clear();
  }

  budget(caller: Caller, resource: Resource) {
    const { used, endsAt } = this.#window(caller, resource, HOUR);
    const limit = this.#limitsOf(caller).requestsPerHour ?? GITHUB_LIMITS.requestsPerHour;
    return { limit, used, remaining: Math.max(limit - used, 0), reset: Math.ceil(endsAt / 1000) };
  }

  /** A 304 is free. */
  async meter(caller: Caller, resource: Resource, isWrite: boolean, serve: () => Promise<Response>): Promise<Response> {
    const response = this.#refusal(caller, resource, isWrite) ?? (await this.#charge(caller, resource, serve));
    for (const [name, value] of Object.entries({ ...this.budget(caller, resource), resource })) {
      response.headers.set(`x-ratelimit-${name}`, String(value));
    }
    return response;
  }

  async #charge(caller: Caller, resource: Resource, serve: () => Promise<Response>): Promise<Response> {
    const window = this.#window(caller, resource, HOUR);
    const weight = caller.kind === "installation" ? 1 : 0;
    window.used++;
    this.#running += weight;
    const response = await serve().finally(() => {
      this.#running -= weight;
    });
    if (response.status === 304) window.used--;
    return response;
  }

  #refusal(caller: Caller, resource: Resource, isWrite: boolean): Response | undefined {
    if (caller.kind !== "installation") return undefined;
    const limits = this.enforced;
    if (limits.requestsPerHour !== undefined && this.budget(caller, resource).remaining === 0) {
      const message = `API rate limit exceeded for installation ID ${caller.token.installation.id}.`;
      if (resource === "graphql") return Response.json({ errors: [{ type: "RATE_LIMITED", message }] });
      return new ApiError(403, message).toResponse();
    }
    if (this.#running >= (limits.concurrent ?? Infinity)) return secondaryRefusal(MINUTE);
    const charges = [
      { window: this.#window(caller, "writes an hour", HOUR), cost: Number(isWrite), limit: limits.writesPerHour },
      { window: this.#window(caller, "writes a minute", MINUTE), cost: Number(isWrite), limit: limits.writesPerMinute },
      { window: this.#window(caller, "points", MINUTE), cost: isWrite ? 5 : 1, limit: limits.pointsPerMinute },
    ];
    const exceeded = charges.find(({ window, cost, limit = Infinity }) => window.used + cost > limit);
    if (exceeded) return secondaryRefusal(exceeded.window.endsAt - Date.now());
    for (const { window, cost } of charges) window.used += cost;
    return undefined;
  }

  #limitsOf(caller: Caller): Limits {
    return caller.kind === "installation" ? this.enforced : {};
  }

  #window(caller: Caller, name: string, length: number) {
    const key = `${caller.kind === "installation" ? caller.token.installation.id : caller.account.id} ${name}`;
    const current = this.#windows.get(key);
    if (current && Date.now() < current.endsAt) return current;
    const fresh = { used: 0, endsAt: Date.now() + length };
    this.#windows.set(key, fresh);
    return fresh;
  }
}

function secondaryRefusal(waitMs: number): Response {
  const message = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
  const response = new ApiError(403, message).toResponse();
  response.headers.set("retry-after", String(Math.ceil(waitMs / 1000)));
  return response;
}
