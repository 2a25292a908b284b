import type { Context } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { STALE_FORM } from "../messages/pages.js";
import { Rejection } from "../model/rejection.js";
import { SETTINGS_FIELDS } from "../model/settings-reference.js";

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

export class StaleForm extends Rejection {
  constructor() {
    super("forbidden", STALE_FORM);
  }
}

export async function requireOwnForm(c: Context, csrf: string): Promise<void> {
  if (!(await timingSafeEqual((await formOf(c))("csrf"), csrf))) throw new StaleForm();
}

/** A form that was posted and not carried out. */
export interface UnsentForm {
  action: string;
  fields: [name: string, value: string][];
}

/** Undefined for a form from another site, which must never be offered to the person as their own. */
export async function unsentFormOf(c: Context, publicUrl?: string): Promise<UnsentForm | undefined> {
  const { origin, pathname, search } = new URL(c.req.url);
  if (c.req.method !== "POST" || ![undefined, origin, publicUrl].includes(c.req.header("origin"))) return undefined;
  const fields = [...new URLSearchParams(await c.req.text())];
  return { action: pathname + search, fields: fields.filter(([name, value]) => name !== "csrf" && value !== "") };
}

/** The label of a field that people type in. The others only say what the form is about. */
export function labelOf(name: string): string | undefined {
  if (name === "reason") return "Why";
  return SETTINGS_FIELDS.some(({ key }) => key === name) ? name : undefined;
}

export function hasTypedText({ fields }: UnsentForm): boolean {
  return fields.some(([name]) => labelOf(name) !== undefined);
}
