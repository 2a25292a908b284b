import type { Item, Use } from "../languages/items.js";
import { type Location, locationsIn, type Meaning } from "../languages/meaning.js";
import { isName, MODULE } from "../languages/routes.js";
import { keyOf } from "../symbols/compare.js";
import { grouped, remembered } from "../symbols/maps.js";
import { hasSame, sourceIn } from "./exposure.js";
import { isCoveredBy, isGuess } from "./guesses.js";
import { faultsOfItem, type PlacedFault } from "./item-faults.js";
import type { Resolver } from "./resolver.js";
import type { Parent, Sides } from "./sides.js";
import { faultOfUse } from "./use-faults.js";

/** A fault that the merged tree has and neither parent has. */
export interface NewFault extends PlacedFault {
  at: Location;
  /** The parent in which this code is right. What changed from there has broken it. */
  sound: Parent;
  /** What the code reaches in that parent, the most telling first. */
  reached: Location[];
  /** Something that cannot be read may make it right after all. */
  isGuess: boolean;
}

export function newFaults(sides: Sides, locations: Location[]): NewFault[] {
  return locations.flatMap((at) => [
    ...newInItem(sides, at),
    ...at.item.uses.flatMap((use) => newInUse(sides, at, use) ?? []),
  ]);
}

function newInUse({ merged, head, target }: Sides, at: Location, use: Use): NewFault | undefined {
  const fault = faultOfUse(merged, at, use);
  if (!fault) return undefined;
  const versions: { parent: Parent; location: Location }[] = [];
  for (const parent of [head, target]) {
    const locations = counterparts(parent, at, use);
    if (locations.some((location) => faultOfUse(parent.resolver, location, use))) return undefined;
    versions.push(...locations.map((location) => ({ parent, location })));
  }
  const resolved = versions.find(
    ({ parent, location }) => parent.resolver.reach(location, use.route, use.role).kind !== "unknown",
  );
  const sound =
    resolved?.parent ?? [head, target].find((parent) => fault.kind === "missing" && hadLocal(parent, at, use));
  if (!sound) return undefined;
  const reached = resolved ? trailOf(sound.resolver, resolved.location, use) : sameItems(sound, at);
  if (fault.doubts.some((doubt) => isCoveredBy(doubt, reached[0]))) return undefined;
  const against = [...fault.against, ...trailOf(merged, at, use)];
  const line = use.line + at.item.linesAbove;
  const loss = { merged, sound, lost: reached[0] };
  return { ...fault, against, line, at, sound, reached, isGuess: isGuess(fault, use, loss) };
}

function isSameUse(one: Use, other: Use): boolean {
  const keyOfUse = (use: Use) => JSON.stringify({ ...use, line: 0 });
  return one === other || (one.route.at(-1) === other.route.at(-1) && keyOfUse(one) === keyOfUse(other));
}

/** The items of a parent's version of the file that have the same use: the same definition, unless that was renamed. */
function counterparts(parent: Parent, at: Location, use: Use): Location[] {
  const same = sameItems(parent, at);
  const { owner, parent: holder } = at.item;
  const beside = () =>
    (sourceIn(parent, at.path)?.items ?? []).filter((other) => !other.parent === !holder && other.owner === owner);
  const users = (locations: Location[]) =>
    locations.filter(({ item }) => item.uses.some((other) => isSameUse(use, other)));
  const own = users(same);
  return own.length > 0 ? own : users(locationsIn(parent.pathInParent(at.path), beside()));
}

const itemsByKey = new WeakMap<Item[], Map<string, Item[]>>();

function sameItems(parent: Parent, { path, item }: Location): Location[] {
  const items = sourceIn(parent, path)?.items ?? [];
  const byKey = remembered(itemsByKey, items, () => grouped(items, keyOf));
  return locationsIn(parent.pathInParent(path), byKey.get(keyOf(item)) ?? []);
}

/** One side renamed or removed a local variable, and the other has new code that uses it. */
function hadLocal(parent: Parent, at: Location, { route: [name = "", more] }: Use): boolean {
  return more === undefined && sameItems(parent, at).some(({ item }) => item.locals.includes(name));
}

function sitesOf(meaning: Meaning): Location[] {
  return meaning.kind === "found" ? meaning.locations : meaning.kind === "instance" ? [meaning.type] : [];
}

/** Every definition on the way of a use, from its end backwards. */
function trailOf(resolver: Resolver, at: Location, { route, role, call, given }: Use): Location[] {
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
        back === 0 ? file.flatMap((path) => locationsIn(path, resolver.tree.source(path)?.top.slice(-1) ?? [])) : [];
      return [...(made ? sitesOf(made) : []), ...sitesOf(meaning), ...sitesOf(reached), ...inFile];
    }),
  );
}

function newInItem({ merged, head, target }: Sides, at: Location): NewFault[] {
  const faults = faultsOfItem(merged, at);
  if (faults.length === 0) return [];
  const parents = [head, target].filter(({ resolver, pathInParent }) => resolver.tree.has(pathInParent(at.path)));
  if (parents.some((parent) => !sourceIn(parent, at.path))) return [];
  const sound = parents.find((parent) => hasSame(sourceIn(parent, at.path), at.item)) ?? parents[0];
  return faults.flatMap((fault) => {
    const isSame = (other: PlacedFault) =>
      other.kind === fault.kind &&
      other.name === fault.name &&
      (fault.lacks ?? []).every((name) => other.lacks?.includes(name));
    const isOld = parents.some((parent) =>
      possibleHolders(parent, at, fault).some((location) => faultsOfItem(parent.resolver, location).some(isSame)),
    );
    return isOld || !sound ? [] : { ...fault, at, sound, reached: [], isGuess: fault.doubts.length > 0 };
  });
}

/** The items of a parent that could have the same fault, even if their definition has been renamed. */
function possibleHolders(parent: Parent, { path, item }: Location, { name }: PlacedFault): Location[] {
  const items = sourceIn(parent, path)?.items ?? [];
  const mayHold = (other: Item) => other.name === item.name || other.flaws.some((flaw) => flaw.name === name);
  return locationsIn(parent.pathInParent(path), items, mayHold);
}
