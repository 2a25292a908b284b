export const EXIT = {
  ok: 0,
  refused: 1,
  /** Wrong usage or a broken environment. */
  broken: 2,
  /** As a shell reports Ctrl-C. */
  interrupted: 130,
} as const;
