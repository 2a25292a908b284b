import { remembered } from "../../symbols/maps.js";
import { wordsIn } from "../../symbols/words.js";
import { type Item, isAlias, type Role } from "../items.js";
import type { Access, Resolving, Scopes } from "../language.js";
import {
  type Doubt,
  found,
  isSameLocation,
  type Location,
  locationsIn,
  type Meaning,
  type Module,
  missing,
  NOT_KNOWN,
  OPEN,
  OUTSIDE,
} from "../meaning.js";
import { lastName, MODULE } from "../routes.js";
import { named, type SourceTree } from "../source-tree.js";
import { Crates } from "./crates.js";

/** Traits that give many methods to whatever implements one of theirs. */
const PROVIDING = /(Iterator|Read|Write|Stream|Buf|BufMut)$/;

export function rustScopes(tree: SourceTree, resolver: Resolving): Scopes {
  const crates = new Crates(tree);
  const searches = new Map<string, string[]>();

  function textOf({ path, item }: Location): string {
    return tree.text(path)?.slice(item.start, item.end) ?? "";
  }

  function filesMatching(near: string, word: string, pattern: string): string[] {
    const files = crates.filesAround(near);
    return remembered(searches, `${files[0]} ${pattern}`, () => tree.mentioning(files, word, new RegExp(pattern)));
  }

  const filesDefining = (near: string, name: string) => filesMatching(near, name, `\\b(fn|const|type)\\s+${name}\\b`);
  const itemsOf = (files: string[]) => files.flatMap((path) => locationsIn(path, tree.source(path)?.items ?? []));

  function macroDoubts(macros: Location[], name: string): Doubt[] {
    const mayDefine = (location: Location) =>
      /^include!/.test(textOf(location)) || wordsIn(textOf(location)).includes(name);
    return macros.map((location) => (mayDefine(location) ? OPEN : { kind: "source", location }));
  }

  function inModule(module: Module, name: string, role: Role, except?: Item): Meaning {
    if (name === "self") return module;
    if (name === "super") return crates.parent(module) ?? NOT_KNOWN;
    const items = module.item?.members ?? tree.source(module.path)?.top;
    if (!items) return NOT_KNOWN;
    const all = named(items, name).filter((item) => item !== except && isInNamespace(item, role));
    // An import may be of another namespace, which cannot be told if it comes from outside.
    const own = all.filter((item) => !isAlias(item) || item.route?.[0] === MODULE);
    const direct = found(locationsIn(module.path, role !== "any" && own.length > 0 && !own[0]?.condition ? own : all));
    if (direct) return direct;
    const imported = resolver.throughWildcards(locationsIn(module.path, named(items, "*")), name, role);
    if (imported.kind !== "missing") return imported;
    const macros = locationsIn(module.path, named(items, ""), ({ form }) => form === "macro");
    return missing([...imported.doubts, ...macroDoubts(macros, name)]);
  }

  function macro(at: Location, name: string): Meaning {
    if (inModule(crates.moduleOf(at), name, "any").kind !== "missing") return NOT_KNOWN;
    const files = filesMatching(at.path, name, `macro_rules!\\s*${name}\\b`);
    const locations = itemsOf(files).filter(({ item }) => item.form === "macro" && item.name === name);
    if (files.length > 0) return found(locations) ?? NOT_KNOWN;
    return missing(filesMatching(at.path, "macro_use", "macro_use.*\\s*extern").length > 0 ? [OPEN] : []);
  }

  function name(at: Location, spelled: string, role: Role): Meaning {
    const word = spelled.replace("<_>", "");
    const module = crates.moduleOf(at);
    const root = () => crates.lineage(module)?.at(-1);
    if (word === "crate") return root() ?? NOT_KNOWN;
    if (word.endsWith("!")) return macro(at, word.slice(0, -1));
    const isImport = at.item.kind === "import";
    const meaning = inModule(module, word, role, isImport ? at.item : undefined);
    if (meaning.kind !== "missing" || (role !== "container" && !isImport)) return meaning;
    const library = crates.library(at.path, word);
    if (library !== undefined) return { kind: "module", path: library };
    // In the 2015 edition an import starts at the root. In any, it may name a crate that has taken a module's place.
    const top = isImport && root();
    const fromRoot = top ? inModule(top, word, role, at.item) : meaning;
    if (fromRoot.kind !== "missing") return fromRoot;
    return crates.dependsOn(at.path, word) ? OUTSIDE : meaning;
  }

  function leadsTo(at: Location, route: readonly string[] | undefined, wanted: Location): boolean {
    const meaning = route && resolver.evaluate(at, route, "type");
    return meaning?.kind === "found" && meaning.locations.some((location) => isSameLocation(location, wanted));
  }

  function implementationsIn(files: string[], type: Location): Location[] {
    return itemsOf(tree.mentioning(files, type.item.name)).filter(
      (location) => location.item.form === "implementation" && leadsTo(location, location.item.route, type),
    );
  }

  function traitImplementations(type: Location): Location[] {
    const files = filesMatching(type.path, type.item.name, `\\bfor\\s[^{;]*\\b${type.item.name}\\b`);
    return implementationsIn(files, type).filter(({ item }) => item.bases);
  }

  const membersOf = (holders: Location[], word: string) =>
    holders.flatMap(({ path, item }) => locationsIn(path, named(item.members, word)));

  function attached(type: Location, word: string): Location[] {
    const files = filesDefining(type.path, word);
    const own = membersOf(implementationsIn(files, type), word);
    if (own.length > 0 || files.length === 0) return own;
    const traits = traitImplementations(type).flatMap((location) => resolver.basesOf(location));
    return membersOf(traits, word);
  }

  /** A method may come through `Deref`, from a trait that is implemented for every type, or from a macro. */
  function doubtsOn(type: Location, word: string, access?: Access): Doubt[] {
    const implementations = traitImplementations(type);
    if (implementations.some(({ item }) => lastName(item.bases?.[0] ?? []) === "Deref")) return [OPEN];
    if (access?.isBound && access.role !== "called") return [];
    const files = word === "" ? [] : filesDefining(type.path, word);
    const mayGive = ({ item, path }: Location) =>
      item.form === "macro"
        ? wordsIn(textOf({ item, path })).includes(word)
        : item.name === word &&
          (item.parent?.form === "interface" || item.owner === type.item.name) &&
          item.form !== "field";
    if (files.some((path) => !tree.source(path)) || itemsOf(files).some(mayGive)) return [OPEN];
    const macros = itemsOf([type.path]).filter(({ item }) => item.form === "macro" && item.name === "");
    const inside = macros.filter(
      (location) => location.item.owner === type.item.name || textOf(location).includes(type.item.name),
    );
    const gives = ({ item }: Location) => (PROVIDING.test(lastName(item.bases?.[0] ?? [])) ? "base" : "source");
    const sources = [...implementations, ...(type.item.marks?.length ? [type] : [])];
    return [...sources.map((location): Doubt => ({ kind: gives(location), location })), ...macroDoubts(inside, word)];
  }

  function isVisible(location: Location, from: Location): boolean {
    const { visibility } = location.item;
    if (visibility === "pub" || visibility?.startsWith("pub(in")) return true;
    const [home, user] = [location, from].map((each) => crates.lineage(crates.moduleOf(each)));
    if (!home || !user) return true;
    const scope = visibility === "pub(crate)" ? home.at(-1) : visibility === "pub(super)" ? home[1] : home[0];
    return !scope || user.some(({ path, item }) => path === scope.path && item === scope.item);
  }

  return {
    name,
    module(at, specifier) {
      const path = crates.child(crates.moduleOf(at), specifier.replace("r#", ""));
      return path === undefined ? missing() : { kind: "module", path };
    },
    inModule,
    fits(member, { role, isBound }) {
      if (!isBound) return member.form !== "field";
      return role === "called" ? member.form === "function" && !member.isStatic : member.form === "field";
    },
    attached,
    doubtsOn,
    isVisible,
    rivals({ path, item: { parent, name: word } }) {
      if (parent?.form !== "implementation" || parent.bases || !parent.route) return [];
      const type = resolver.evaluate({ path, item: parent }, parent.route, "type");
      const [location] = type.kind === "found" ? type.locations : [];
      const isAlike = (other?: Item) =>
        !other?.bases && other?.condition === parent.condition && other?.marks?.[0] === parent.marks?.[0];
      return location ? attached(location, word).filter(({ item }) => isAlike(item.parent)) : [];
    },
  };
}

/** Types and modules are one namespace, functions and values another. */
function isInNamespace({ form, route }: Item, role: Role): boolean {
  if (role === "any") return true;
  if (role === "type" || role === "container") return form !== "function" && form !== "value" && form !== "macro";
  return form !== "module" && form !== "macro" && route?.[0] !== MODULE;
}
