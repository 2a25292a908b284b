import { posix } from "node:path";
import type { Entry } from "./entries.js";

const DEPENDENCIES = /^((dev|peer|optional|build)-?)?dependencies$|^(scripts|specifiers)$/i;
/** Their keys are tried, or run, from the top down. */
const SEQUENCE =
  /^(plugins|middlewares?|routes|steps|stages|pipeline|migrations|moduleNameMapper|transform|typesVersions)$/i;

/** What is known of a key in a data file, by the keys that lead to it. */
export function keyTraits(path: string, keys: string[]): Pick<Entry, "order"> & Partial<Entry> {
  const [top, key = "", parent = ""] = [keys[0], keys.at(-1), keys.at(-2)];
  const name = posix.basename(path);
  if (key === "<<") return { order: "fixed" };
  if (/lock|shrinkwrap/.test(name) && keys.length === 2 && isLockedPackage(name, top, key)) {
    return { order: "free", groups: undefined };
  }
  // Node takes the first condition that matches.
  const isCondition =
    name === "package.json" && keys.slice(0, -1).some((outer) => /^(ex|im)ports$/.test(outer)) && !/^[.#]/.test(key);
  const isSection = /^(pnpm-lock\.yaml|package-lock\.json)$/.test(name) && keys.length === 1;
  return {
    order: isCondition || SEQUENCE.test(parent) ? "ordered" : "free",
    isOpen: isSection || DEPENDENCIES.test(key),
  };
}

/** Such an entry describes one download, so halves of two would describe none. */
function isLockedPackage(name: string, section: string | undefined, key: string): boolean {
  if (name === "pnpm-lock.yaml") return section === "packages" || section === "snapshots";
  return section === "dependencies" || key.includes("node_modules/");
}
