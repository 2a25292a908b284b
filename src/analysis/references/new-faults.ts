import type { Item, Use } from "../languages/items.js";
import { type Doubt, type Meaning, type Site, sitesIn } from "../languages/meaning.js";
import { isName, MODULE } from "../languages/routes.js";
import { keyOf } from "../symbols/compare.js";
import { grouped, remembered } from "../symbols/maps.js";
import { holds, sourceIn } from "./exposure.js";
import { faultsOfItem, type PlacedFault } from "./item-faults.js";
import type { Resolver } from "./resolver.js";
import type { Parent, Sides } from "./sides.js";
import { faultOfUse } from "./use-faults.js";

/** A fault that the merged tree has and neither parent has. */
export interface NewFault extends PlacedFault {
  at: Site;
  /** The parent in which this code is right. What changed from there has broken it. */
  sound: Parent;
  /** What the code reaches in that parent, the most telling first. */
  reached: Site[];
  /** Something that cannot be read may make it right after all. */
  isGuess: boolean;
}

export function newFaults(sides: Sides, sites: Site[]): NewFault[] {
  return sites.flatMap((at) => [
    ...newInItem(sides, at),
    ...at.item.uses.flatMap((use) => newInUse(sides, at, use) ?? []),
  ]);
}

function newInUse({ merged, head, target }: Sides, at: Site, use: Use): NewFault | undefined {
  const fault = faultOfUse(merged, at, use);
  if (!fault) return undefined;
  const versions = [head, target].flatMap((parent) => counterparts(parent, at, use).map((site) => ({ parent, site })));
  if (versions.some(({ parent, site }) => faultOfUse(parent.resolver, site, use))) return undefined;
  const resolved = versions.find(
    ({ parent, site }) => parent.resolver.reach(site, use.route, use.role).kind !== "unknown",
  );
  const sound =
    resolved?.parent ?? [head, target].find((parent) => fault.kind === "missing" && hadLocal(parent, at, use));
  if (!sound) return undefined;
  const reached = resolved ? trailOf(sound.resolver, resolved.site, use) : sameItems(sound, at);
  if (fault.doubts.some((doubt) => isCoveredBy(doubt, reached[0]))) return undefined;
  const against = [...fault.against, ...trailOf(merged, at, use)];
  const isGuess =
    fault.doubts.some((doubt) => counts(doubt, sound, reached)) || mayHaveMovedDown(merged, fault, reached);
  return { ...fault, against, line: use.line, at, sound, reached, isGuess };
}

const usesBySource = new WeakMap<Item[], Map<string, { item: Item; use: Use }[]>>();

function useKey({ line, ...rest }: Use): string {
  return JSON.stringify(rest);
}

/** The items of a parent's version of the file that have the same use: in the same definition if it can be. */
export function counterparts(parent: Parent, { path, item }: Site, use: Use): Site[] {
  const items = sourceIn(parent, path)?.items ?? [];
  const byKey = remembered(usesBySource, items, () =>
    grouped(
      items.flatMap((each) => each.uses.map((use) => ({ item: each, use }))),
      (each) => useKey(each.use),
    ),
  );
  const users = [...new Set(byKey.get(useKey(use))?.map((each) => each.item))];
  const same = users.filter((other) => keyOf(other) === keyOf(item));
  return sitesIn(
    parent.pathInParent(path),
    same.length > 0 ? same : users.filter((other) => !other.parent === !item.parent && other.owner === item.owner),
  );
}

function sameItems(parent: Parent, { path, item }: Site): Site[] {
  return sitesIn(
    parent.pathInParent(path),
    sourceIn(parent, path)?.items.filter((other) => keyOf(other) === keyOf(item)) ?? [],
  );
}

/** One side renamed or removed a local variable, and the other has new code that uses it. */
function hadLocal(parent: Parent, at: Site, { route: [name = "", more] }: Use): boolean {
  return more === undefined && sameItems(parent, at).some(({ item }) => item.locals.includes(name));
}

function sitesOf(meaning: Meaning): Site[] {
  return meaning.kind === "found" ? meaning.sites : meaning.kind === "instance" ? [meaning.type] : [];
}

/** Every definition on the way of a use, from its end backwards. */
function trailOf(resolver: Resolver, at: Site, { route, role, call, given }: Use): Site[] {
  const routes = [route, ...(given ? [given] : []), ...(call?.values ?? [])];
  return routes.flatMap((whole) =>
    whole.flatMap((_, back) => {
      const part = whole.slice(0, whole.length - back);
      if (part.length === 1 && part[0] === MODULE) return [];
      const partRole = back === 0 ? role : isName(whole[part.length] ?? "") ? "container" : "any";
      const reached = resolver.reach(at, part, partRole);
      const meaning = resolver.follow(reached, partRole);
      const [type] = sitesOf(meaning);
      const made = back === 0 && call && type?.item.bases ? resolver.scopes.constructors?.(type) : undefined;
      const file = meaning.kind === "module" ? (resolver.scopes.filesOf?.(meaning) ?? [meaning.path]) : [];
      const inFile =
        back === 0 ? file.flatMap((path) => sitesIn(path, resolver.tree.source(path)?.top.slice(-1) ?? [])) : [];
      return [...(made ? sitesOf(made) : []), ...sitesOf(meaning), ...sitesOf(reached), ...inFile];
    }),
  );
}

/** An import that a wildcard on the same module has made needless. */
function isCoveredBy(doubt: Doubt, lost: Site | undefined): boolean {
  if (doubt.kind !== "source" || doubt.site.item.form !== "wildcard" || lost?.item.form !== "import") return false;
  return `${doubt.site.item.route},${lost.item.name}` === `${lost.item.route}`;
}

/** Whether a doubt may be what replaced the definition that the sound parent reaches. */
function counts(doubt: Doubt, sound: Parent, reached: Site[]): boolean {
  if (doubt.kind === "open") return true;
  const { path, item } = doubt.site;
  const isNew = !sourceIn(sound, path)?.items.some(({ shape }) => shape.hash === item.shape.hash);
  const [lost] = reached;
  if (isNew || !lost) return isNew;
  if (doubt.kind === "base") return !sound.resolver.language.marksOverrides || lost.item.isOverride === true;
  // A wildcard from near the same place may pass the name on.
  const place = (item.route ?? []).filter((step) => step !== "prelude").join(".");
  return (
    item.form === "wildcard" && lost.item.form === "import" && `${lost.item.route?.join(".")}`.startsWith(`${place}.`)
  );
}

/** In a dynamic language, a member that has left a class may now be its heirs' to give. */
function mayHaveMovedDown(
  { language, tree }: Resolver,
  { kind, name }: { kind: string; name: string },
  [lost]: Site[],
): boolean {
  if (!language.isDynamic || kind !== "missing" || lost?.item.parent?.form !== "class") return false;
  const { parent } = lost.item;
  const heirs = tree.mentioning(
    [...tree.files.keys()].filter((path) => path.endsWith(lost.path.slice(lost.path.lastIndexOf(".")))),
    name,
    new RegExp(`(\\(|,|extends|\\.)\\s*${parent.name.replaceAll("$", "\\$")}\\b`),
  );
  return heirs.some((path) =>
    tree
      .source(path)
      ?.items.some((item) => item.name === name && item.parent?.bases?.some((base) => base.includes(parent.name))),
  );
}

function newInItem({ merged, head, target }: Sides, at: Site): NewFault[] {
  const faults = faultsOfItem(merged, at);
  const parents =
    faults.length > 0
      ? [head, target].filter(({ resolver, pathInParent }) => resolver.tree.has(pathInParent(at.path)))
      : [];
  if (parents.some((parent) => !sourceIn(parent, at.path))) return [];
  const sound = parents.find((parent) => holds(sourceIn(parent, at.path), at.item)) ?? parents[0];
  return faults.flatMap((fault) => {
    const isSame = (other: PlacedFault) =>
      other.kind === fault.kind &&
      other.name === fault.name &&
      (fault.lacks ?? []).every((name) => other.lacks?.includes(name));
    const isOld = parents.some((parent) =>
      relatives(parent, at, fault).some((site) => faultsOfItem(parent.resolver, site).some(isSame)),
    );
    return isOld || !sound ? [] : { ...fault, at, sound, reached: [], isGuess: fault.doubts.length > 0 };
  });
}

/** The items of a parent that could have the same fault, even if their definition has been renamed. */
function relatives(parent: Parent, { path, item }: Site, { name }: PlacedFault): Site[] {
  const items = sourceIn(parent, path)?.items ?? [];
  return sitesIn(
    parent.pathInParent(path),
    items.filter((other) => other.name === item.name || other.flaws.some((flaw) => flaw.name === name)),
  );
}
