import type { Event } from "../model/event.js";
import { CODE_SPAN } from "./markdown.js";

/** Without the byte order mark, a spreadsheet reads the file in the system's old encoding. */
export const CSV_HEADER = "\uFEFFid,at,actor,kind,pull,branch,why\r\n";

export function entryInCsv({ id, at, actor, kind, card, why }: Event): string {
  return `${[id, at, actor, kind, card?.pull, card?.branch, withoutCodeMarks(why)].map(cell).join(",")}\r\n`;
}

function withoutCodeMarks(message: string): string {
  return message.replace(CODE_SPAN, (_, __, text: string) => text.trim());
}

/** A spreadsheet would run a cell that starts as a formula does. */
function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/^[=+@\t\r-]/, "'$&").replaceAll('"', '""')}"`;
}
