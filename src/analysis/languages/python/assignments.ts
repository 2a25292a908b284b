import type { Traits } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { CALL, INSTANCE, OPAQUE, onward, type Route, SELF, UNWRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { targetsIn } from "./bindings.js";
import { annotated } from "./expressions.js";

/** The names that each function binds in one place only, so that their value is known. */
export const boundOnce = new WeakSet<Syntax>();

export const ASSIGNMENTS: Handlers = {
  assignment: readAssignment,
  for_statement(node, reading) {
    assign(node.child("left"), onward(reading.visit(node.child("right")), UNWRAP), reading);
    reading.visitAll(node.children.slice(2));
  },
  as_pattern({ parent, children: [value, target] }, reading) {
    const route = reading.visit(value);
    if (target?.type !== "as_pattern_target") return;
    const isEntered = parent?.type === "with_item" && target.children[0]?.type === "identifier";
    assign(target.children[0], isEntered ? onward(route, "__enter__", CALL) : OPAQUE, reading);
  },
  named_expression: (node, reading) => assign(node.child("name"), reading.visit(node.child("value")), reading),
  type_alias_statement(node, reading) {
    assign(targetsIn(node.child("left"))[0], OPAQUE, reading);
    reading.visit(node.child("right"));
  },
};

/** Inside an `if` or a `try`, a name may well be defined twice. */
export function traitsOf(name: string, reading: Reading, isUnique = true): Omit<Traits, "form"> {
  const isConditional = reading.item?.form === "code";
  const slot = isUnique && !isConditional && name !== "_" ? name : undefined;
  return { name, slot, isReplaceable: true, condition: isConditional ? "run time" : undefined };
}

function readAssignment(node: Syntax, reading: Reading): Route {
  const [left, right, type] = [node.child("left"), node.child("right"), node.child("type")];
  function value(): Route {
    const [declared, given] = [annotated(type, reading), reading.visit(right)];
    return type ? declared : given;
  }
  if (reading.locals.isInside || left?.type !== "identifier" || node.parent?.type === "assignment") {
    return assign(left, value(), reading);
  }
  const isConstant = /^_*[A-Z][A-Z\d_]*$/.test(left.text) && !right?.text.includes(left.text);
  const traits = traitsOf(left.text, reading, isConstant || type !== undefined);
  const marks = type && !/\bClassVar\b|\binit\s*=\s*False/.test(node.text) ? fieldMarks(node) : undefined;
  reading.define({ node, body: right }, { form: "value", ...traits, marks }, (item) => {
    const outer = item.parent;
    item.route = value();
    // In `a = b = 1`, `b` was taken for a member of `a`.
    for (const member of item.members.splice(0)) {
      Object.assign(member, { parent: outer, owner: outer?.name });
      (outer?.members ?? reading.source.top).push(member);
    }
  });
  return OPAQUE;
}

/** What a dataclass makes of an annotated name. */
function fieldMarks(node: Syntax): string[] {
  const value = node.child("right")?.text;
  const isRequired = value === undefined || (/^(\w+\.)?field\(/.test(value) && !value.includes("default"));
  return ["field", isRequired ? "required" : "", /\bkw_only\s*=\s*True/.test(value ?? "") ? "by name" : ""];
}

export function assign(target: Syntax | undefined, route: Route, reading: Reading): Route {
  if (!target) return route;
  if (target.type === "identifier") {
    if (!reading.locals.isInside) reading.imply(target, { form: "value", name: target.text, route }, reading.container);
    else if (boundOnce.has(target)) reading.locals.assign(target.text, route);
  } else if (target.type === "attribute") {
    const holder = reading.visit(target.child("object"));
    const isOwn = holder[0] === SELF && holder.every((step, index) => index === 0 || step === INSTANCE);
    const name = target.child("attribute")?.text ?? "";
    if (isOwn) reading.imply(target, { form: "field", name, route }, reading.item?.parent);
  } else if (target.type === "subscript") reading.visit(target);
  else for (const part of target.children) assign(part, OPAQUE, reading);
  return route;
}
