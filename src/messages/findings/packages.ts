import type { FetchProgress, Refusal } from "../../model/packages.js";
import { code, listed, shortened } from "../text.js";

const MOST_NAMED = 10;

export type GapKind =
  | Refusal
  | "off"
  | "no-lock"
  | "unreadable-lock"
  | "not-locked"
  | "patched"
  | "large-json"
  | "other-prisma"
  | "generated"
  | "no-source"
  | "unread";

const REASONS: Record<Exclude<GapKind, "unread">, (names: string) => string> = {
  unknown: (names) => `The configured registry does not have ${names}, so its types are unknown.`,
  private: (names) =>
    `The registry gives ${names} only with credentials that may not be used here, so its types are unknown.`,
  elsewhere: (names) =>
    `It takes ${names} from git or another address, which is never asked, so its types are unknown.`,
  "too-large": (names) => `The archive of ${names} is over a limit of size, so its types are unknown.`,
  malformed: (names) => `The archive of ${names} is damaged or has a path that leaves it, so its types are unknown.`,
  "wrong-hash": (names) => `The archive of ${names} does not match its hash, so its types are unknown.`,
  off: (names) => `\`dependency_types\` is off, so the types of ${names} are unknown.`,
  "no-lock": (names) => `No lock file covers it, so the types of ${names} are unknown.`,
  "unreadable-lock": (names) => `It cannot be read, so the types of ${names} are unknown.`,
  "not-locked": (names) => `It lacks ${names}, whose types are therefore unknown.`,
  patched: (names) => `The types of ${names} are patched, and were read without the patch.`,
  "large-json": (names) => `A JSON file of ${names} is too large to read, so its type is unknown.`,
  "other-prisma": (names) =>
    `The client was generated as Prisma 7 does, and the project has another version of ${names}.`,
  generated: (names) => `The repository does not hold ${names}, which may be generated, so its types are unknown.`,
  "no-source": (names) => `No source was found for ${names}, so what it imports from there has no type.`,
};

/** Undefined where another entry says it, or nothing can be done. */
export function gapReason(kind: GapKind, names: string[]): string | undefined {
  return kind === "unread" ? undefined : REASONS[kind](listed(names.map(code), MOST_NAMED));
}

export function invalidSchema(problem: string): string {
  return `No client can be generated from it, so Prisma's types are unknown: ${code(shortened(problem, 300))}`;
}

export function notFetched(label: string, reason: string): string {
  return `${label} could not be fetched from the package registry: ${reason}`;
}

export function fetchingLine({ done, total }: FetchProgress): string {
  return `Fetching the types of packages: ${done} of ${total}`;
}

export const CACHE_TOO_SMALL = "the cache is too small to hold it. Raise GUARD_CACHE_GB.";

export function tooMany(limit: number): string {
  return `the code reaches more than ${limit} packages.`;
}
