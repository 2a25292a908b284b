import { RateLimited } from "../guard/host.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** Of the hourly budget, this much is for landing alone. */
const RESERVED_SHARE = 0.2;
/** GitHub allows 500 in an hour, and tells of that limit only by refusing. */
const SPARING_WRITES = 400;
/** About half of the pace that GitHub allows, which leaves room for the writes that cannot wait. */
const BUSY = { writes: 40, withinMs: 10 * MINUTE_MS };

export interface Call {
  kind: "read" | "write" | "query";
  isBackground: boolean;
}

type Headers = Record<string, string | number | undefined>;

interface Reply {
  headers: Headers;
  data?: { errors?: { type?: string }[] } | null;
}

interface Refusal {
  status?: number;
  message?: string;
  response?: Reply;
}

/** One installation's budget. A call that may not be made yet fails at once, and its job is retried later. */
export class RateLimits {
  /** Each kind has limits of its own, so that refused writes stop no landing. */
  readonly #notBefore = { read: 0, write: 0, query: 0 };
  readonly #strikes = { read: 0, write: 0, query: 0 };
  #reservedUntil = 0;
  #writes: (Call & { at: number })[] = [];

  /** `share` is this process's part of the installation's writes. */
  constructor(
    private readonly share = 1,
    private readonly onBudget?: (resource: string, remaining: number) => void,
  ) {}

  /** Whether writes come so fast that one which only shows progress had better wait. */
  get isBusy(): boolean {
    return this.#recentWrites(BUSY.withinMs).length >= BUSY.writes * this.share;
  }

  async obey<T extends Reply>(call: Call, send: () => Promise<T>): Promise<T> {
    const { kind, isBackground } = call;
    const reached = () => new RateLimited(`GitHub's rate limit is reached ${until(this.#notBefore[kind])}.`);
    if (Date.now() < this.#notBefore[kind]) throw reached();
    const keptUntil = isBackground ? Math.max(this.#reservedUntil, kind === "write" ? this.#writesKeptUntil() : 0) : 0;
    if (Date.now() < keptUntil)
      throw new RateLimited(`The rest of GitHub's rate limit is kept for landing ${until(keptUntil)}.`);
    if (kind === "write") this.#writes = [...this.#recentWrites(), { ...call, at: Date.now() }];

    try {
      const reply = await send();
      this.#noteBudget(call, reply.headers);
      // GraphQL refuses inside a 200.
      if (kind === "query" && reply.data?.errors?.some(({ type }) => type === "RATE_LIMITED"))
        this.#backOff(call, reply.headers);
      else this.#strikes[kind] = 0;
      return reply;
    } catch (error) {
      const { status, message = "", response: { headers } = { headers: {} as Headers } } = error as Refusal;
      this.#noteBudget(call, headers);
      const isLimit = headers["retry-after"] !== undefined || isSpent(headers) || /rate limit/i.test(message);
      if (status !== 429 && !(status === 403 && isLimit)) throw error;
      this.#backOff(call, headers);
      throw reached();
    }
  }

  #noteBudget({ kind }: Call, headers: Headers): void {
    const [remaining, limit] = [Number(headers["x-ratelimit-remaining"]), Number(headers["x-ratelimit-limit"])];
    if (limit > 0) this.onBudget?.(kind === "query" ? "graphql" : "core", remaining);
    if (kind !== "query" && limit > 0) this.#reservedUntil = remaining <= limit * RESERVED_SHARE ? resetOf(headers) : 0;
  }

  /** As GitHub asks: its `retry-after`, or else its reset, or else a minute that doubles. */
  #backOff({ kind }: Call, headers: Headers): void {
    const named = Number(headers["retry-after"]) * 1000;
    // Calls that were under way together are refused together, and count as one.
    if (Date.now() >= this.#notBefore[kind]) this.#strikes[kind]++;
    const guess = Date.now() + Math.min(MINUTE_MS * 2 ** (this.#strikes[kind] - 1), HOUR_MS);
    const time = named > 0 ? Date.now() + named : (isSpent(headers) && resetOf(headers)) || guess;
    this.#notBefore[kind] = Math.max(this.#notBefore[kind], time);
  }

  /** Where landings need no writes, reports may have them all. */
  #writesKeptUntil(): number {
    const writes = this.#recentWrites();
    const oldest = writes.some(({ isBackground }) => !isBackground)
      ? writes.at(-Math.ceil(SPARING_WRITES * this.share))
      : undefined;
    return oldest ? oldest.at + HOUR_MS : 0;
  }

  #recentWrites(withinMs = HOUR_MS): (Call & { at: number })[] {
    return this.#writes.filter(({ at }) => Date.now() - at < withinMs);
  }
}

function isSpent(headers: Headers): boolean {
  return String(headers["x-ratelimit-remaining"]) === "0";
}

function resetOf(headers: Headers): number {
  return Number(headers["x-ratelimit-reset"]) * 1000 || 0;
}

function until(time: number): string {
  return `until ${new Date(time).toISOString()}`;
}
