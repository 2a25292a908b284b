import { remembered } from "../../symbols/maps.js";
import type { Call } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { CALL, INSTANCE, OPAQUE, onward, type Route, SELF, SUPER, UNWRAP, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { COMPREHENSIONS, targetsIn } from "./bindings.js";

const LISTS = /^(typing\.|t\.)?(list|List|Sequence|Iterable|Iterator|set|Set)$/;

export const EXPRESSIONS: Handlers = {
  identifier: (node, reading) => reading.name(node),
  attribute(node, reading) {
    const [object, name] = [reading.visit(node.child("object")), node.child("attribute")];
    return reading.guarded(probedIn(reading).has(name?.text), () => reading.member(object, name));
  },
  dotted_name: ({ children: [first, ...rest] }, reading) =>
    rest.reduce((route, name) => reading.member(route, name), reading.visit(first)),
  parenthesized_expression: (node, reading) => reading.visit(node.children[0]),
  await: (node, reading) => onward(reading.visit(node.children[0]), UNWRAP),
  keyword_argument: (node, reading) => void reading.visit(node.child("value")),
  keyword_pattern: (node, reading) => reading.visitAll(node.children.slice(1)),
  global_statement() {},
  return_statement: (node, reading) => reading.returns(reading.visit(node.children[0])),
  yield(node, reading) {
    reading.visitAll(node.children);
    reading.returns(OPAQUE);
  },
  call(node, reading) {
    const callee = node.child("function");
    const call = argumentsOf(node.child("arguments"), reading);
    if (callee?.text === "super") return [SUPER];
    const route = reading.visit(callee);
    return mayFail(node) ? onward(route, CALL) : reading.call(route, node, call);
  },
  lambda: (node, reading) =>
    reading.locals.within(() => {
      for (const parameter of node.child("parameters")?.children ?? []) {
        reading.visit(parameter.child("value"));
        reading.bind(targetsIn(parameter)[0]);
      }
      reading.visit(node.child("body"));
    }),
  try_statement(node, reading) {
    const caught = caughtBy(node);
    // The handler may be the way for another version of Python, which never runs here.
    reading.guarded(/\b(Import|ModuleNotFound|Name)Error\b/.test(caught), () =>
      reading.unsure(caught.includes("AttributeError"), () => reading.visitAll(node.children)),
    );
  },
  with_statement: (node, reading) =>
    reading.guarded(/\b(Import|Attribute)Error\b/.test(caughtBy(node)), () => reading.visitAll(node.children)),
  if_statement: (node, reading) =>
    reading.unsure(node.child("condition")?.text.includes("version_info") ?? false, () =>
      reading.visitAll(node.children),
    ),
  ...Object.fromEntries(COMPREHENSIONS.map((type) => [type, comprehension])),
};

/** What a `try` catches, or a `with` suppresses or expects. */
function caughtBy(node: Syntax): string {
  if (node.type === "with_statement") return node.children[0]?.text ?? "";
  const clauses = node.type === "try_statement" ? node.ofType("except_clause") : [];
  return clauses.map((clause) => clause.child("value")?.text).join();
}

/** Whether the code expects a call's arguments to be refused. */
function mayFail({ parent }: Syntax): boolean {
  return parent !== undefined && (caughtBy(parent).includes("TypeError") || mayFail(parent));
}

const probed = new WeakMap<Reading, Set<string | undefined>>();

/** The names that the code asks about before it uses them. */
function probedIn(reading: Reading): Set<string | undefined> {
  const probes = () => reading.parsed.text.matchAll(/\b(?:has|get)attr\([^,]+,\s*["'](\w+)/g);
  return remembered(probed, reading, () => new Set(Array.from(probes(), ([, name]) => name)));
}

function comprehension(node: Syntax, reading: Reading): void {
  reading.locals.within(() => {
    for (const clause of node.ofType("for_in_clause")) {
      const [left, list] = [clause.child("left"), reading.visit(clause.child("right"))];
      for (const name of targetsIn(left)) reading.bind(name, name === left ? onward(list, UNWRAP) : OPAQUE);
    }
    reading.visitAll(node.children.filter(({ type }) => type !== "for_in_clause"));
  });
}

function argumentsOf(list: Syntax | undefined, reading: Reading): Call {
  if (list?.type !== "argument_list") return { values: [reading.visit(list)] };
  reading.expectDistinct(list.ofType("keyword_argument").flatMap((each) => each.all("name")));
  const call = { values: [] as Route[], names: [] as string[], isSpread: false };
  for (const argument of list.children) {
    reading.visit(argument);
    if (argument.type === "keyword_argument") call.names.push(argument.child("name")?.text ?? "");
    else if (argument.type.endsWith("_splat")) call.isSpread = true;
    else call.values.push(OPAQUE);
  }
  return call;
}

/** The route to a value that an annotation describes. */
export function annotated(node: Syntax | undefined, reading: Reading): Route {
  if (!node) return OPAQUE;
  const [first, ...rest] = node.children;
  if (node.type === "type") return annotated(first, reading);
  if (node.text === "Self") return [SELF, INSTANCE];
  if (node.type === "identifier" || node.type === "attribute") return onward(reading.visit(node), INSTANCE);
  if (node.type === "string")
    return /^["'][\w.]+["']$/.test(node.text) ? [...node.text.slice(1, -1).split("."), INSTANCE] : OPAQUE;
  if (/^(binary_operator|union_type)$/.test(node.type) && rest[0]?.text === "None") return annotated(first, reading);
  if (node.type !== "generic_type" && node.type !== "subscript") return reading.visit(node) && OPAQUE;
  const outer = annotated(first, reading);
  const inner = rest.flatMap((each) => (each.type === "type_parameter" ? each.children : each));
  const [element = OPAQUE] = inner.map((each) => annotated(each, reading));
  if (/(^|\.)(Optional|Final|ClassVar|Annotated)$/.test(first?.text ?? "")) return element;
  return LISTS.test(first?.text ?? "") ? onward(element, WRAP) : outer;
}
