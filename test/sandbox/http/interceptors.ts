export interface RequestFacts {
  method: string;
  /** Percent-decoded, without the query or the `/api/v3` prefix. */
  path: string;
  query: URLSearchParams;
  /** Absent without valid credentials, as in git's first request. The App is its bot, by JWT or by token. */
  login: string | undefined;
}

export type Reply = Response | "disconnect";
export type InterceptMatch = (request: RequestFacts) => boolean;
export type InterceptHandler = (proceed: () => Promise<Response>, upload: Upload) => Reply | Promise<Reply>;

export interface Upload {
  body: Buffer;
  /** Aborted when the client hangs up. */
  signal: AbortSignal;
}

/** Lets a test stand between one request and its answer. */
export class Interceptors {
  readonly #waiting: { match: InterceptMatch; handler: InterceptHandler }[] = [];
  readonly #standing = new Set<{ match: InterceptMatch; handler: InterceptHandler }>();

  /** Settles as the handler does, so that an assertion that fails inside it fails the test. */
  add(match: InterceptMatch, handler: InterceptHandler): Promise<void> {
    return new Promise((resolve, reject) => {
      async function run(proceed: () => Promise<Response>, upload: Upload): Promise<Reply> {
        try {
          const reply = await handler(proceed, upload);
          resolve();
          return reply;
        } catch (error) {
          reject(error);
          return "disconnect";
        }
      }
      this.#waiting.push({ match, handler: run });
    });
  }

  /** Returns what removes it. */
  addStanding(match: InterceptMatch, handler: InterceptHandler): () => void {
    const entry = { match, handler };
    this.#standing.add(entry);
    return () => void this.#standing.delete(entry);
  }

  /** The oldest handler that wants this request. One that waits for a single request goes first, and is removed. */
  take(request: RequestFacts): InterceptHandler | undefined {
    const index = this.#waiting.findIndex(({ match }) => match(request));
    if (index >= 0) return this.#waiting.splice(index, 1)[0]?.handler;
    return [...this.#standing].find(({ match }) => match(request))?.handler;
  }
}
