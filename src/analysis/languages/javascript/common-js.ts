import { EVERYTHING } from "../../symbols/outline.js";
import type { Reading } from "../reading.js";
import { isOpaque, OPAQUE } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { FUNCTIONS } from "./bindings.js";
import { isExports } from "./expressions.js";
import { readProperties, readValue, UNBOUND } from "./values.js";

/** CommonJS exports, and members that are put on a definition. False for any other statement. */
export function readAssignment(statement: Syntax, reading: Reading): boolean {
  let [node] = statement.children;
  if (statement.type !== "expression_statement" || node?.type !== "assignment_expression") return false;
  // `exports = module.exports = …`
  while (isExports(node.child("left"), reading) && isExports(node.child("right")?.child("left"), reading)) {
    node = node.child("right") as Syntax;
  }
  const [left, value] = [node.child("left"), node.child("right")];
  const exported = (name: string) => ({
    name,
    exportedAs: name,
    marks: [UNBOUND],
    slot: `export ${name}`,
    isReplaceable: true,
  });
  if (isExports(left, reading)) {
    if (value?.type === "object") {
      // Even with an empty object, the file is a module.
      reading.imply(statement, { form: "export", name: "", exportedAs: "" });
      const isWhole = readProperties(value, exported, reading);
      reading.source.isOpen ||= !isWhole;
    } else {
      const name = value?.child("name")?.text ?? "default";
      const item = readValue(statement, value, { name, exportedAs: EVERYTHING, marks: [UNBOUND] }, reading);
      reading.source.isOpen ||= item.form === "value" && isOpaque(item.route ?? OPAQUE);
    }
    return true;
  }
  const [holder, name] = [left?.child("object"), left?.child("property")?.text];
  const owner = /^([\w$]+)(\.prototype)?$/.exec(holder?.text ?? "")?.[1];
  if (name === undefined || value?.type === "assignment_expression") return false;
  if (isExports(holder, reading)) readValue(statement, value, exported(name), reading);
  else if (owner !== undefined && name !== "prototype" && FUNCTIONS.has(value?.type ?? "")) {
    readValue(statement, value, { name, owner, slot: left?.text, isReplaceable: true }, reading);
  } else return false;
  return true;
}
