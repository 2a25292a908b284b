import { folderOf, nearestTo } from "../../symbols/folders.js";
import { type Item, isType, type Role } from "../items.js";
import type { Resolving, Scopes } from "../language.js";
import { type Doubt, found, type Location, locationsIn, type Meaning, missing, NOT_KNOWN, OPEN } from "../meaning.js";
import { lastName, type Route } from "../routes.js";
import { named, type SourceTree } from "../source-tree.js";
import { CONSTRUCTOR } from "./definitions.js";

const MOST_BASES = 20;
const CHECKED =
  /^(Throwable|(IO|EOF|FileNotFound|Interrupted|Execution|Timeout|SQL|URISyntax|ClassNotFound|GeneralSecurity)?Exception)$/;
const BY_LOMBOK = /^with\p{Lu}|^(builder|toBuilder|log|of|canEqual|Fields)$|Builder$/u;
/** A class of the same name in one of these takes a Java class's place. */
const OTHER_SOURCES = [".kt", ".scala", ".groovy"];

/** A module's path is the file that asks, since a tree may hold one package several times and the nearest is meant. */
export function javaScopes(tree: SourceTree, resolver: Resolving): Scopes {
  const packageOf = (path: string) => tree.source(path)?.package;
  const usesLombok = (path: string) => tree.text(path)?.includes("lombok.") ?? false;

  /** A class that is not public may lie in a file of another name. */
  function filesDeclaring(near: string, type: string): string[] {
    const declaration = `(^|[;}] *)(\\w+ )*(class|interface|enum|record)\\s+${type.replaceAll("$", "\\$")}\\b`;
    const neighbours = tree.filesIn(folderOf(near)).filter((path) => path.endsWith(".java"));
    return tree.mentioning(neighbours, type, new RegExp(declaration, "m"));
  }

  function declaredBeside(near: string, type: string): Location[] {
    const files = filesDeclaring(near, type).filter((path) => packageOf(path) === packageOf(near));
    return files.flatMap((path) => tree.definitions(path, type));
  }

  /** What Lombok may make of a field. It keeps the field's name, so that a change to the field takes the blame. */
  function accessors({ path, item }: Location, word: string): Location[] {
    const [, verb, rest] = /^(get|is|set)(\p{Lu}.*)/u.exec(word) ?? [];
    if (rest === undefined || !usesLombok(path)) return [];
    const fields = item.members.filter(
      ({ form, name }) =>
        form === "field" && [rest, `is${rest}`].some((each) => each.toLowerCase() === name.toLowerCase()),
    );
    const signature = { parameters: verb === "set" ? [{ name: rest }] : [] };
    return fields.map((field) => {
      const route = verb === "set" ? undefined : field.route;
      return { path, item: { ...field, form: "function", visibility: "public", signature, route } };
    });
  }

  function inPackage(from: string, name: string, type: string): Meaning {
    const declared = (path: string) => /^\s*package\s+([\w.]+)/m.exec(tree.text(path) ?? "")?.[1] ?? "";
    const files = tree
      .filesNamed(`${type}.java`)
      .filter((path) => tree.text(path) === undefined || declared(path) === name);
    if (files.length === 0 && OTHER_SOURCES.some((extension) => tree.filesNamed(type + extension).length > 0))
      return NOT_KNOWN;
    const holders = files.length === 0 && packageOf(from) === name ? filesDeclaring(from, type) : [];
    const paths = [...nearestTo(from, files), ...holders];
    if (paths.some((path) => !tree.source(path))) return NOT_KNOWN;
    return found(paths.flatMap((path) => tree.definitions(path, type)).filter(({ item }) => isType(item))) ?? missing();
  }

  function inFile(path: string, name: string, role: Role): Meaning {
    const top = tree.source(path)?.top ?? [];
    const mayBeType = role !== "called" && role !== "value";
    const fits = ({ marks, form }: Item) => mayBeType || (form !== "class" && marks?.includes("static"));
    const own = found(locationsIn(path, named(top, name).filter(fits)));
    const near = own ?? (mayBeType && /^\P{Ll}/u.test(name) ? inPackage(path, packageOf(path) ?? "", name) : missing());
    return near.kind === "missing"
      ? resolver.throughWildcards(locationsIn(path, named(top, "*").filter(fits)), name, role)
      : near;
  }

  function name({ path, item }: Location, word: string, role: Role): Meaning {
    const doubts: Doubt[] = [];
    // A class's bases are named outside it.
    const start = role === "type" && isType(item) && named(item.members, word).length === 0 ? item.parent : item;
    for (let around = start; around; around = around.parent) {
      if (!isType(around)) continue;
      const member = resolver.memberOf({ path, item: around }, word, { role, isBound: true });
      // What is private to a base is not inherited.
      if (member.kind === "found" && !member.locations.some((location) => isVisible(location, { path, item })))
        continue;
      // A class in between may inherit the name from outside the tree.
      if (member.kind === "found" && doubts.length > 0 && role === "called") return { ...member, doubts: [OPEN] };
      if (member.kind !== "missing") return member;
      doubts.push(...member.doubts);
    }
    const meaning = inFile(path, word, role);
    return meaning.kind === "missing" ? missing([...doubts, ...meaning.doubts]) : meaning;
  }

  function isVisible({ path, item: { visibility, form } }: Location, from: Location): boolean {
    if (visibility === "public" || visibility === "protected" || path === from.path || form === "import") return true;
    return visibility !== "private" && (packageOf(path) === packageOf(from.path) || usesLombok(path));
  }

  function isChecked(at: Location, exception: Route, depth = 0): boolean {
    const meaning = resolver.evaluate(at, exception, "type");
    const [type] = meaning.kind === "found" ? meaning.locations : [];
    if (!type) return CHECKED.test(lastName(exception));
    const [parent] = type.item.bases ?? [];
    return parent !== undefined && depth < MOST_BASES && isChecked(type, parent, depth + 1);
  }

  function constructors({ path, item }: Location): Meaning {
    if (item.form === "interface" || item.marks?.some((mark) => /^(\w+Constructor|Data|Value|\w*Builder)$/.test(mark)))
      return NOT_KNOWN;
    const own = named(item.members, CONSTRUCTOR);
    const implied =
      item.signature || own.length === 0 ? [{ ...item, signature: item.signature ?? { parameters: [] } }] : [];
    return found(locationsIn(path, [...own, ...implied])) ?? NOT_KNOWN;
  }

  return {
    name,
    module: ({ path }, specifier) => ({ kind: "module", path, package: specifier }),
    inModule: (module, word) => inPackage(module.path, module.package ?? "", word),
    filesOf: () => [],
    fits(member, { role, isBound }) {
      if (role === "any") return true;
      if (role === "type") return isType(member);
      if ((role === "called") !== (member.form === "function") || (role === "value" && isType(member))) return false;
      return isBound || member.isStatic === true;
    },
    attached: accessors,
    doubtsOn(type, word) {
      if (!usesLombok(type.path)) return [];
      const isCustom =
        type.item.parent?.marks?.some((mark) => mark.endsWith("Builder")) ||
        type.item.name.endsWith("Builder") ||
        /Accessors|Delegate/.test(tree.text(type.path) ?? "");
      return isCustom || BY_LOMBOK.test(word) || accessors(type, word).length > 0 ? [OPEN] : [];
    },
    rivals: ({ path, item }) => (item.parent || !isType(item) ? [] : declaredBeside(path, item.name)),
    constructors,
    isVisible,
    isChecked: (at, exception) => isChecked(at, exception),
  };
}
