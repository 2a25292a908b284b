/**
 * Lets people and the App take turns: a person's write is answered only once the App has dealt with it. So the order of
 * a test's steps and the App's does not depend on the machine's speed.
 */
export class Turns {
  /** Resolves when the App has nothing left to do. While it is unset, nobody waits. */
  appIsIdle: (() => Promise<void>) | undefined;
  readonly #waiting = new Set<() => void>();
  #heldRequests = 0;

  async letAppWork(): Promise<void> {
    const { appIsIdle } = this;
    if (!appIsIdle || this.#heldRequests > 0) return;
    await new Promise<void>((resolve, reject) => {
      this.#waiting.add(resolve);
      appIsIdle()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(resolve));
    });
  }

  /** An App whose request a test holds cannot finish, so nobody waits for it. */
  async whileHolding<T>(handle: () => Promise<T>): Promise<T> {
    this.#heldRequests++;
    for (const stopWaiting of this.#waiting) stopWaiting();
    try {
      return await handle();
    } finally {
      this.#heldRequests--;
    }
  }
}
