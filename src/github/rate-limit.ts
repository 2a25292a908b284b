const DEFAULT_PAUSE_MS = 60_000;

interface Refusal {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

/** Once GitHub has said to slow down, calls fail here until the time that it named. Their jobs are retried later. */
export class RateLimit {
  #notBefore = 0;

  async obey<T>(call: () => Promise<T>): Promise<T> {
    if (Date.now() < this.#notBefore) {
      throw new Error(`GitHub's rate limit is reached until ${new Date(this.#notBefore).toISOString()}.`);
    }
    try {
      return await call();
    } catch (error) {
      this.#notBefore = Math.max(this.#notBefore, resumeTime(error as Refusal));
      throw error;
    }
  }
}

function resumeTime({ status, message = "", response }: Refusal): number {
  if (status !== 403 && status !== 429) return 0;
  const headers = response?.headers ?? {};
  if (headers["retry-after"]) return Date.now() + (Number(headers["retry-after"]) * 1000 || DEFAULT_PAUSE_MS);
  if (headers["x-ratelimit-remaining"] === "0") return Number(headers["x-ratelimit-reset"]) * 1000 || 0;
  return status === 429 || /rate limit/i.test(message) ? Date.now() + DEFAULT_PAUSE_MS : 0;
}
