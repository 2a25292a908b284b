// What names suggest about order, where syntax shows none.
const VERB =
  /(^@|\.)(get|post|put|patch|delete|head|options|all|use|on|\w*route|middleware|websocket|register\w*|add\w*|push)\b/i;

/** Whether a decorator or a callee looks as if it adds a handler to a list, in which the first match wins. */
export function isRoute(code: string): boolean {
  return VERB.test(code.split("(", 1)[0] ?? "");
}

/** Whether a callee looks as if it takes the next value from a stream or a queue. */
export function isReader(callee: string): boolean {
  return /\.(read(?!_?(file|dir|text|only))\w*|next\w*|pop(left)?|shift)$/i.test(callee);
}

/** Whether the keys of an object with this name are steps, ranks, or patterns that are tried in turn. */
export function isSequence(name: string): boolean {
  return /(plugins|middlewares?|routes|steps|stages|pipeline|migrations|alias(es)?|proxy|order(_?by)?|sort(_?by)?)$/i.test(
    name,
  );
}
