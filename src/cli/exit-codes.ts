export const EXIT = {
  ok: 0,
  refused: 1,
  /** Wrong usage or a broken environment. */
  broken: 2,
  /** As `timeout` reports it. */
  timedOut: 124,
  /** As a shell reports Ctrl-C. */
  interrupted: 130,
} as const;
