import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { request } from "node:http";
import { seeded } from "./seeded.js";

const ANSWER_WITHIN_MS = 10_000;
const HOLD_AT_MOST_MS = 1000;

export interface Disturbance {
  seed: number;
  /** The share of deliveries that are never sent. */
  dropped?: number;
  /** The share of the rest that are sent twice. */
  repeated?: number;
  /** How many are held back, so that later ones overtake them. `idle()` lets them go, as does a quiet second. */
  shuffled?: number;
}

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
  readonly #losses = new Set<(delivery: Delivery) => boolean>();
  #disturbance: (Required<Disturbance> & { random: () => number }) | undefined;
  #held: Delivery[] = [];
  #holdTimer: NodeJS.Timeout | undefined;

  publish(event: string, payload: object): void {
    // The round trip freezes the payload as it is now, and as a receiver would see it.
    const delivery = { id: randomUUID(), event, payload: JSON.parse(JSON.stringify(payload)) };
    this.deliveries.push(delivery);
    if (!this.url || this.paused || [...this.#losses].some((isLost) => isLost(delivery))) return;
    if (!this.#disturbance) return void this.send(delivery);
    const { random, dropped, repeated, shuffled } = this.#disturbance;
    if (random() < dropped) return;
    for (let copies = random() < repeated ? 2 : 1; copies > 0; copies--) {
      this.#held.splice(Math.floor(random() * (this.#held.length + 1)), 0, delivery);
    }
    this.#release(shuffled);
  }

  /** Sends none of the deliveries that match. Returns what ends that. */
  lose(isLost: (delivery: Delivery) => boolean): () => void {
    this.#losses.add(isLost);
    return () => void this.#losses.delete(isLost);
  }

  /** Returns what ends the disturbance. */
  disturb(plan: Disturbance): () => void {
    this.#disturbance = { dropped: 0, repeated: 0, shuffled: 0, ...plan, random: seeded(plan.seed) };
    return () => {
      this.#disturbance = undefined;
      this.#release(0);
    };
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
    while (this.#inFlight.size + this.#held.length > 0) {
      this.#release(0);
      await Promise.allSettled(this.#inFlight.keys());
    }
  }

  async stop(): Promise<void> {
    this.url = undefined;
    for (const controller of this.#inFlight.values()) controller.abort();
    await this.idle();
  }

  #release(keep: number): void {
    clearTimeout(this.#holdTimer);
    for (const delivery of this.#held.splice(keep)) void this.send(delivery);
    if (this.#held.length > 0) this.#holdTimer = setTimeout(() => this.#release(0), HOLD_AT_MOST_MS).unref();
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
