import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { request } from "node:http";

const ANSWER_WITHIN_MS = 10_000;

export interface Delivery {
  id: string;
  event: string;
  // biome-ignore lint/suspicious/noExplicitAny: each event has its own shape, and tests read any part of it
  payload: Record<string, any>;
  /** The answer to the latest attempt: 0 when none came, absent when never sent. */
  status?: number;
}

/** The App's webhook: records each delivery and tries it once. */
export class Webhooks {
  url: string | undefined;
  paused = false;
  readonly deliveries: Delivery[] = [];
  readonly secret = randomBytes(20).toString("hex");
  readonly #inFlight = new Map<Promise<number>, AbortController>();

  publish(event: string, payload: object): void {
    // The round trip freezes the payload as it is now, and as a receiver would see it.
    const delivery = { id: randomUUID(), event, payload: JSON.parse(JSON.stringify(payload)) };
    this.deliveries.push(delivery);
    if (this.url && !this.paused) void this.send(delivery);
  }

  /** Delivers even while paused. Resolves to the HTTP status, or 0 when nothing answered. */
  async send(delivery: Delivery): Promise<number> {
    const controller = new AbortController();
    const attempt = this.#post(delivery, controller.signal).then((status) => {
      delivery.status = status;
      return status;
    });
    this.#inFlight.set(attempt, controller);
    return attempt.finally(() => this.#inFlight.delete(attempt));
  }

  async idle(): Promise<void> {
    while (this.#inFlight.size > 0) {
      await Promise.allSettled(this.#inFlight.keys());
    }
  }

  async stop(): Promise<void> {
    this.url = undefined;
    for (const controller of this.#inFlight.values()) controller.abort();
    await this.idle();
  }

  async #post(delivery: Delivery, signal: AbortSignal): Promise<number> {
    const { url } = this;
    if (!url) return 0;
    const body = JSON.stringify(delivery.payload);
    const headers = {
      "Content-Type": "application/json",
      "User-Agent": "GitHub-Hookshot/sandbox",
      "X-GitHub-Event": delivery.event,
      "X-GitHub-Delivery": delivery.id,
      "X-Hub-Signature-256": `sha256=${createHmac("sha256", this.secret).update(body).digest("hex")}`,
    };
    return new Promise((resolve) => {
      // A connection each: a kept one could lead to a service that a test has since killed.
      const post = request(url, { method: "POST", headers, signal, agent: false, timeout: ANSWER_WITHIN_MS });
      post.on("response", (response) => resolve(response.resume().statusCode ?? 0));
      post.on("timeout", () => post.destroy());
      post.on("error", () => resolve(0));
      post.end(body);
    });
  }
}
