import { posix } from "node:path";
import type { Entry, Group } from "./entries.js";

const DEPENDENCIES = /^((dev|peer|optional|build)-?)?dependencies$|^(scripts|specifiers)$/i;
/** Their keys are tried, or run, from the top down. */
const SEQUENCE =
  /^(plugins|middlewares?|routes|steps|stages|pipeline|migrations|moduleNameMapper|transform|typesVersions|firewalls)$/i;

/** What is known of a key in a data file, by the keys that lead to it. */
export function keyTraits(path: string, keys: string[]): Pick<Entry, "order"> & Partial<Entry> {
  const { base: name, name: stem } = posix.parse(path);
  const [top, key = "", parent = stem] = [keys[0], keys.at(-1), keys.at(-2)];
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
    // To Python and Cargo, `My_lib` and `my-lib` are one package.
    names:
      name.endsWith(".toml") && /dependencies$/.test(parent) ? [key.toLowerCase().replaceAll("_", "-")] : undefined,
  };
}

/** An item of a list is known only by its first key. If that changed, the other side may have edited another item. */
export function asItem(group: Group): Group {
  const [first, ...rest] = group.entries;
  return first ? { ...group, entries: [{ ...first, order: "fixed" }, ...rest] } : group;
}

/** Such an entry describes one download, so it must not be mixed from two versions. */
function isLockedPackage(name: string, section: string | undefined, key: string): boolean {
  if (name === "pnpm-lock.yaml") return section === "packages" || section === "snapshots";
  return section === "dependencies" || key.includes("node_modules/");
}
