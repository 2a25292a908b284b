import type { Call } from "./call.js";

/** Returns the page that the query asks for, and sets the `Link` header that leads to the others. */
export function pageOf<T>(c: Call, items: T[]): T[] {
  const size = Math.min(positive(c.req.query("per_page")) ?? 30, 100);
  const page = positive(c.req.query("page")) ?? 1;
  const last = Math.max(Math.ceil(items.length / size), 1);
  const links = [
    ...(page > 1 ? [link(c, "prev", page - 1)] : []),
    ...(page < last ? [link(c, "next", page + 1), link(c, "last", last)] : []),
    ...(page > 1 ? [link(c, "first", 1)] : []),
  ];
  if (links.length > 0) c.header("Link", links.join(", "));
  return items.slice((page - 1) * size, page * size);
}

function link(c: Call, relation: string, page: number): string {
  const url = new URL(c.req.url);
  url.searchParams.set("page", String(page));
  return `<${url}>; rel="${relation}"`;
}

/** GitHub ignores a value that makes no sense. */
function positive(text: string | undefined): number | undefined {
  const value = Number(text);
  return Number.isInteger(value) && value > 0 ? value : undefined;
}
