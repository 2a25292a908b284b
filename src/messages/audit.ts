import type { Event } from "../model/event.js";

export const CSV_HEADER = "id,at,actor,kind,pull,branch,why\r\n";

export function entryInCsv({ id, at, actor, kind, card, why }: Event): string {
  return `${[id, at, actor, kind, card?.pull, card?.branch, why].map(cell).join(",")}\r\n`;
}

/** A spreadsheet would run a cell that starts as a formula does. */
function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/^[=+@\t\r-]/, "'$&").replaceAll('"', '""')}"`;
}
