import type { Context } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { Rejection } from "../model/rejection.js";

export const FORM_LIMIT_MB = 1;
export const REASON_LIMIT = 1000;

/** A posted form's fields, trimmed and with plain line ends. One that is missing reads as empty. */
export type Fields = (name: string) => string;

export async function formOf(c: Context): Promise<Fields> {
  const fields = new URLSearchParams(await c.req.text());
  return (name) => fields.get(name)?.trim().replaceAll("\r\n", "\n") ?? "";
}

export function reasonIn(form: Fields): string {
  const reason = form("reason").replace(/\s+/g, " ");
  if (reason.length > REASON_LIMIT)
    throw new Rejection("invalid", `A reason may have ${REASON_LIMIT} characters at most.`);
  return reason;
}

export async function requireOwnForm(c: Context, csrf: string): Promise<void> {
  if (!(await timingSafeEqual((await formOf(c))("csrf"), csrf)))
    throw new Rejection(
      "forbidden",
      "That form is not from this session, so nothing was changed. Go back and reload it.",
    );
}
