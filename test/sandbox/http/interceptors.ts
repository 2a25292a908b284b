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
export type InterceptHandler = (proceed: () => Promise<Response>) => Reply | Promise<Reply>;

/** Lets a test stand between one request and its answer. */
export class Interceptors {
  readonly #waiting: { match: InterceptMatch; handler: InterceptHandler }[] = [];

  /** Settles as the handler does, so that an assertion that fails inside it fails the test. */
  add(match: InterceptMatch, handler: InterceptHandler): Promise<void> {
    return new Promise((resolve, reject) => {
      async function run(proceed: () => Promise<Response>): Promise<Reply> {
        try {
          const reply = await handler(proceed);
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

  /** Removes and returns the oldest handler that wants this request. */
  take(request: RequestFacts): InterceptHandler | undefined {
    const index = this.#waiting.findIndex(({ match }) => match(request));
    return index < 0 ? undefined : this.#waiting.splice(index, 1)[0]?.handler;
  }
}
