import { EVERYTHING } from "../../symbols/outline.js";
import type { Item, Role, Source } from "../items.js";
import type { Resolving, Scopes } from "../language.js";
import { found, locationsIn, type Meaning, type Module, missing, NOT_KNOWN, OPEN } from "../meaning.js";
import { MODULE } from "../routes.js";
import { named, type SourceTree } from "../source-tree.js";
import { moduleFinder } from "./modules.js";
import { UNBOUND } from "./values.js";

export function javaScriptScopes(tree: SourceTree, resolver: Resolving): Scopes {
  const find = moduleFinder(tree);

  function inModule(module: Module, name: string, role: Role): Meaning {
    const { path } = module;
    const source = tree.source(path);
    if (!source) return NOT_KNOWN;
    const exported = (as: string) => found(locationsIn(path, source.top, ({ exportedAs }) => exportedAs === as));
    const [own, whole] = [exported(name), exported(EVERYTHING)];
    if (own) return own;
    if (name === "default") return whole ?? (/^export\b/m.test(tree.text(path) ?? "") ? missing() : module);
    if (source.isOpen) return NOT_KNOWN;
    if (whole) return resolver.step(whole, name, role);
    return resolver.throughWildcards(tree.definitions(path, EVERYTHING), name, role);
  }

  return {
    name({ path }, name) {
      const source = tree.source(path);
      if (!source) return NOT_KNOWN;
      // A script shares its names with every other script of its page.
      const isShared =
        !isModule(source) ||
        new RegExp(`/\\*\\s*globals?\\b[^*]*\\b${name.replaceAll("$", "\\$")}\\b`).test(tree.text(path) ?? "");
      return found(locationsIn(path, named(source.top, name).filter(isBound))) ?? missing(isShared ? [OPEN] : []);
    },
    module: ({ path }, specifier) => find(path, specifier),
    inModule,
    attached: ({ path, item }, name) => tree.definitions(path, name).filter((other) => other.item.owner === item.name),
  };
}

function isBound({ form, owner, marks }: Item): boolean {
  return form !== "export" && owner === undefined && !marks?.includes(UNBOUND);
}

function isModule({ top }: Source): boolean {
  return top.some(({ exportedAs, route }) => exportedAs !== undefined || route?.[0] === MODULE);
}
