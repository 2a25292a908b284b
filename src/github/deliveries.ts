import { z } from "zod";
import type { App } from "./app.js";

export interface Delivery {
  id: string;
  event: string;
  signature: string;
  body: string;
}

export type Reception = "stored" | "bad-signature" | "malformed";

/** Nothing is parsed before the signature is known to be right. */
export async function receive({ probot }: App, { id, event, signature, body }: Delivery): Promise<Reception> {
  await probot.ready();
  const isSigned =
    signature !== "" && body !== "" && (await probot.webhooks.verify(body, signature).catch(() => false));
  if (!isSigned) return "bad-signature";
  try {
    const payload = z.looseObject({}).parse(JSON.parse(body));
    await probot.webhooks.receive({ id, name: event, payload } as Parameters<typeof probot.webhooks.receive>[0]);
    return "stored";
  } catch (error) {
    const causes: unknown[] = error instanceof AggregateError ? error.errors : [error];
    if (causes.every((cause) => cause instanceof SyntaxError || cause instanceof z.ZodError)) return "malformed";
    throw error;
  }
}
