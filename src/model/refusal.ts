import { UserError } from "./user-error.js";

export type RefusalKind = "invalid" | "unauthenticated" | "forbidden" | "missing" | "conflict";

/** A request that was understood and turned down. It changed nothing. */
export class Refusal extends UserError {
  constructor(
    readonly kind: RefusalKind,
    message: string,
  ) {
    super(message);
  }
}
