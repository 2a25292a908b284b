// Addresses that a CI system chose.
import { markdown } from "./markdown.js";
import { code, listed, printable, shortened } from "./text.js";

const MOST_LINKS = 20;

/** What `linksInText` puts after a name. */
export const ADDRESS_AFTER_NAME = /^ \((https?:\/\/\S+)\)/i;

export interface Link {
  name: string;
  url?: string;
}

/** A list, or nothing where there are none. */
export function linksInMarkdown(links: Link[] = []): string[] {
  const items = links.slice(0, MOST_LINKS).map(({ name, url }) => {
    const [text, address] = [markdown(code(shortened(name, 100))), addressOf(url)];
    return address ? `- [${text}](<${address}>)` : `- ${text}`;
  });
  return items.length > 0 ? [items.join("\n")] : [];
}

export function linksInText(links: Link[]): string {
  return listed(links.map(({ name, url }) => `${code(name)}${addressOf(url) ? ` (${addressOf(url)})` : ""}`));
}

/** Nothing in it may end the link. */
export function addressOf(url = ""): string | undefined {
  return /^https?:\/\//i.test(url) && url.length < 2000
    ? printable(url).replace(/[\s<>\\`]/g, encodeURIComponent)
    : undefined;
}
