const VERB =
  /(^@|\.)(get|post|put|patch|delete|head|options|all|use|on|route|middleware|websocket|register\w*|add\w*|push)\b/i;

/** Whether a decorator or a callee looks as if it adds a handler to a list, in which the first match wins. */
export function isRoute(code: string): boolean {
  return VERB.test(code.split("(", 1)[0] ?? "");
}
