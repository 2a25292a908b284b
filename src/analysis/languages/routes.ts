/**
 * How code reaches something, as steps from a name: `users.find(id).save` is `users`, `find`, CALL, `save`. A local
 * variable is replaced by the route to its value, so a route means the same anywhere in its definition.
 */
export type Route = readonly string[];

/** First steps. After `MODULE` comes an import's text, and after `BASIC` the family of a built-in type. */
export const MODULE = "<module>";
export const BASIC = "<basic>";
/** The name of a type that is defined inside the same definition comes next. */
export const INNER = "<inner>";
export const SELF = "<self>";
export const SUPER = "<super>";
export const UNKNOWN = "<unknown>";

/** Later steps: the result of a call, a value of a type, and into and out of a list, an option or a future. */
export const CALL = "<call>";
export const INSTANCE = "<instance>";
export const WRAP = "<wrap>";
export const UNWRAP = "<unwrap>";

export const OPAQUE: Route = [UNKNOWN];
export const TEXT: Route = [BASIC, "text"];
export const NUMBER: Route = [BASIC, "number"];
export const TRUTH: Route = [BASIC, "truth"];

const MOST_STEPS = 16;

export function isOpaque(route: Route): boolean {
  return route[0] === UNKNOWN;
}

export function onward(route: Route, ...steps: string[]): Route {
  return isOpaque(route) || route.length > MOST_STEPS ? OPAQUE : [...route, ...steps];
}

export function isName(step: string): boolean {
  return !step.startsWith("<");
}

/** The last word that the code spells. */
export function lastName(route: Route): string {
  return route.findLast(isName) ?? "";
}
