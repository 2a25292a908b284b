import { LRUCache } from "lru-cache";

const MOST_CHARACTERS = 64 * 1024 ** 2;

type Fetch = (url: string, init: RequestInit) => Promise<Response>;

interface Reply {
  etag: string;
  body: string;
  headers: [string, string][];
}

/** Asks with each read whether the last answer still holds. A 304 costs none of the budget. */
export class KnownReplies {
  readonly #replies = new LRUCache<string, Reply>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: ({ body }, key) => body.length + key.length,
  });

  fetchFor(installationId: number, send: Fetch): Fetch {
    return async (url, init) => {
      if (init.method !== "GET") return send(url, init);
      const key = `${installationId} ${url}`;
      const known = this.#replies.get(key);
      const headers = { ...(init.headers as Record<string, string>), ...(known && { "if-none-match": known.etag }) };
      const response = await send(url, { ...init, headers });
      if (known && response.status === 304) return revived(known, response);

      const etag = response.headers.get("etag");
      if (response.status !== 200 || etag === null) return response;
      const body = await response.clone().text();
      if (mayGainAPage(url, response, body)) this.#replies.delete(key);
      else this.#replies.set(key, { etag, body, headers: [...response.headers] });
      return response;
    };
  }
}

/** The date and the budget are the new reply's. */
function revived({ body, headers }: Reply, fresh: Response): Response {
  const response = new Response(body, { headers: [...new Map([...headers, ...fresh.headers])] });
  return Object.defineProperty(response, "url", { value: fresh.url });
}

/** A last page that is full keeps its tag when another page follows it, and only its `Link` would have told. */
function mayGainAPage(url: string, { headers }: Response, body: string): boolean {
  if (!body.startsWith("[") || headers.get("link")?.includes('rel="next"')) return false;
  return (JSON.parse(body) as unknown[]).length >= Number(new URL(url).searchParams.get("per_page") ?? 30);
}
