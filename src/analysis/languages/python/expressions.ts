import type { Call } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { INSTANCE, OPAQUE, onward, type Route, SUPER, UNWRAP, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { COMPREHENSIONS, targetsIn } from "./bindings.js";

const EXPECTS_FAILURE = /\b(Import|ModuleNotFound|Attribute|Name|Type)Error\b/;
const TESTS_FIRST = /\b(hasattr|getattr|version_info)\b/;
const LISTS = /^(typing\.|t\.)?(list|List|Sequence|Iterable|Iterator|set|Set)$/;

export const EXPRESSIONS: Handlers = {
  identifier: (node, reading) => reading.name(node),
  attribute: (node, reading) => reading.member(reading.visit(node.child("object")), node.child("attribute")),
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
    return callee?.text === "super" ? [SUPER] : reading.call(reading.visit(callee), node, call);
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
    const isExpected = node.ofType("except_clause").some((clause) => {
      const caught = clause.child("value")?.text;
      return caught === undefined || EXPECTS_FAILURE.test(caught);
    });
    // The handler may be the way for another version of Python, which never runs here.
    reading.guarded(isExpected, () => reading.visitAll(node.children));
  },
  with_statement: (node, reading) =>
    reading.guarded(EXPECTS_FAILURE.test(node.children[0]?.text ?? ""), () => reading.visitAll(node.children)),
  if_statement: (node, reading) =>
    reading.guarded(TESTS_FIRST.test(node.child("condition")?.text ?? ""), () => reading.visitAll(node.children)),
  ...Object.fromEntries(COMPREHENSIONS.map((type) => [type, comprehension])),
};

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
