import type { Item } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { MODULE, type Route } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { assign, traitsOf } from "./assignments.js";
import { importedName } from "./bindings.js";

export const IMPORTS: Handlers = {
  future_import_statement() {},
  import_statement(node, reading) {
    for (const entry of node.all("name")) {
      const path = (entry.child("name") ?? entry).text;
      const [first = "", ...rest] = path.split(".");
      const route = [MODULE, first, ...rest];
      const item = bindImport(entry, entry.child("alias") ? route : [MODULE, first], reading);
      for (let end = 3; end <= route.length; end++) {
        const use = { route: route.slice(0, end), line: reading.lineOf(entry), role: "any" as const };
        item?.uses.push({ ...item.uses.at(-1), ...use });
      }
    }
  },
  import_from_statement(node, reading) {
    const module = [MODULE, node.child("module_name")?.text.replace(/\s/g, "") ?? ""];
    if (node.ofType("wildcard_import").length > 0) reading.link(node, { form: "wildcard", name: "*", route: module });
    for (const entry of node.all("name")) {
      const item = bindImport(entry, [...module, (entry.child("name") ?? entry).text], reading);
      const last = item?.uses.at(-1);
      if (last) item?.uses.push({ ...last, route: module });
    }
  },
};

/** Returns the item that holds its use. */
function bindImport(entry: Syntax, route: Route, reading: Reading): Item | undefined {
  const name = importedName(entry);
  if (!name) return undefined;
  if (!reading.locals.isInside) return reading.link(entry, { form: "import", route, ...traitsOf(name.text, reading) });
  assign(name, reading.use(route, entry, { role: "any" }), reading);
  return reading.item;
}
