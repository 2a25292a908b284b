import type { Handlers, Reading } from "../reading.js";
import type { Syntax } from "../syntax.js";
import { ASSIGNMENTS, traitsOf } from "./assignments.js";
import { decoratorsOf, readBody, readFunction, TRANSPARENT } from "./functions.js";
import { IMPORTS } from "./imports.js";

/** They bring no member that a class would define for itself. */
const PLAIN_BASE = /^(\w+\.)?(object|ABC|Generic|Protocol|NamedTuple|Enum|IntEnum|Exception)(\[|$)/;
const DEFINING = /^(decorated_definition|(function|class)_definition|import(_from)?_statement)$/;

export const DEFINITIONS: Handlers = {
  ...IMPORTS,
  ...ASSIGNMENTS,
  decorated_definition: (node, reading) => reading.visit(node.child("definition")),
  function_definition: readFunction,
  class_definition: readClass,
};

/** A module's or a class's statements. */
export function readSuite(suite: Syntax | undefined, reading: Reading): void {
  for (const node of suite?.children ?? []) {
    const inner = node.type === "expression_statement" ? node.children[0] : node;
    const assignsName = inner?.type === "assignment" && inner.child("left")?.type === "identifier";
    if (inner?.type === "string") reading.ignore(node);
    else if (assignsName || DEFINING.test(node.type)) reading.visit(inner);
    else reading.define({ node, body: node }, { form: "code", name: "" }, () => reading.visit(node));
  }
}

function readClass(node: Syntax, reading: Reading): void {
  const { whole, decorators, marks } = decoratorsOf(node);
  const [body, heritage = []] = [node.child("body"), node.child("superclasses")?.children];
  if (reading.locals.isInside) {
    reading.visitAll([...decorators, ...heritage]);
    readBody(body, [], reading);
    return;
  }
  const isRewritten =
    !marks.every((mark) => TRANSPARENT.test(mark)) ||
    heritage.some(({ text }) => /^metaclass\s*=(?!.*ABCMeta)/.test(text));
  const isOpen =
    isRewritten || /\b(def __getattr(ibute)?__|setattr\(\s*(self|cls)|self\.__dict__)\b/.test(body?.text ?? "");
  const kinds = heritage.flatMap(({ text }) => /\b(NamedTuple|Enum|IntEnum|Exception)$/.exec(text)?.[1] ?? []);
  const traits = { ...traitsOf(node.child("name")?.text ?? "", reading), isOpen };
  const allMarks = [...marks, ...kinds, ...(heritage.length > 0 ? ["abstract"] : [])];
  if (isRewritten) allMarks.push("rewritten");
  if (decorators.some(({ text }) => /\binit\s*=/.test(text))) allMarks.push("own init");
  reading.define({ node: whole, body }, { form: "class", ...traits, marks: allMarks }, (item) => {
    reading.visitAll(decorators);
    item.bases = heritage.flatMap((base) => {
      const route = reading.visit(base.type === "subscript" ? base.child("value") : base);
      reading.visitAll(base.all("subscript"));
      return base.type === "keyword_argument" || PLAIN_BASE.test(base.text) ? [] : [route];
    });
    readSuite(body, reading);
    item.isAbstract = item.members.some(({ isAbstract }) => isAbstract);
  });
}
