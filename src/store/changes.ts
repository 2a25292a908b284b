// How a stored change reaches the jobs that follow from it.
import type { Change } from "../model/follow-ups.js";
import type { Prisma } from "./generated/client.js";

type Listener = (change: Change) => void;

const listeners = new WeakMap<Prisma.TransactionClient, Listener>();

export function onChange(db: Prisma.TransactionClient, listener: Listener): void {
  listeners.set(db, listener);
}

/** Within a transaction, the listener hears of the change only once that has been committed. */
export function announce(db: Prisma.TransactionClient, change: Change): void {
  listeners.get(db)?.(change);
}
