import type { Syntax } from "../syntax.js";

/** Any other decorator may give a function other parameters, or a class other members. */
export const TRANSPARENT =
  /^(staticmethod|classmethod|abstractmethod|override|final|overload|cache|lru_cache|contextmanager|asynccontextmanager|dataclass|total_ordering|unique|runtime_checkable)$/;

/** A decorator's last name. Only the standard library's `cache` is known to keep a function's parameters. */
function markOf({ text }: Syntax): string {
  const name = /(\w+)\s*(\(|#|$)/.exec(text)?.[1] ?? "";
  return name === "cache" && !/^@(functools\.)?cache/.test(text) ? text : name;
}

export function decoratorsOf(node: Syntax): { whole: Syntax; decorators: Syntax[]; marks: string[] } {
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const decorators = whole.ofType("decorator");
  return { whole, decorators, marks: decorators.map(markOf) };
}
