import type { Event } from "../../model/event.js";
import { auditedEvents } from "../../store/events.js";
import type { RepositoryContext } from "../context.js";

export const AUDIT_PAGE = 50;

export interface AuditPage {
  /** Newest first. */
  entries: Event[];
  /** The `before` of the next page. */
  next: number | null;
}

export async function auditPage(
  { store, repository }: RepositoryContext,
  before?: number,
  limit = AUDIT_PAGE,
): Promise<AuditPage> {
  const found = await auditedEvents(store.db, repository.id, limit + 1, before);
  const entries = found.slice(0, limit);
  return { entries, next: found.length > limit ? (entries.at(-1)?.id ?? null) : null };
}
