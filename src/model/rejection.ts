import { UserError } from "./user-error.js";

/** Each kind with its HTTP status. */
export const STATUS_OF = { unauthenticated: 401, forbidden: 403, missing: 404, conflict: 409, invalid: 422 } as const;

export type RejectionKind = keyof typeof STATUS_OF;

export function kindOfStatus(status: number): RejectionKind | undefined {
  return (Object.keys(STATUS_OF) as RejectionKind[]).find((kind) => STATUS_OF[kind] === status);
}

/** A request that was understood and turned down. It changed nothing. */
export class Rejection extends UserError {
  constructor(
    readonly kind: RejectionKind,
    message: string,
  ) {
    super(message);
  }
}
