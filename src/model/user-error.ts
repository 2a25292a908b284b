/** Wrong usage or a broken environment. The message names the fix, so it is shown with no stack trace. */
export class UserError extends Error {}
