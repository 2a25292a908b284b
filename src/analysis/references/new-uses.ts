// Uses that the head has added, of definitions that the target has changed. None is surely wrong, so they only warn.
import { isAlias, type Use } from "../languages/items.js";
import type { Location } from "../languages/meaning.js";
import { isName, isOpaque, lastName } from "../languages/routes.js";
import { remembered } from "../symbols/maps.js";
import { accepts } from "./calls.js";
import { editedFiles, hasOtherVersion, hasSame, sourceIn } from "./exposure.js";
import type { Sides } from "./sides.js";

export interface UseOfChanged {
  path: string;
  line: number;
  /** A definition of the merged tree that the target has changed. */
  used: Location;
}

/** The uses that the head has added to an item. */
function newUsesIn({ target }: Sides, { path, item }: Location): Use[] {
  const earlier = sourceIn(target, path);
  if (item.kind === "import" || item.kind === "export" || hasSame(earlier, item)) return [];
  const same = earlier?.items.filter((other) => other.name === item.name && other.owner === item.owner) ?? [];
  const old = new Set(same.flatMap(({ uses }) => uses.map(({ route }) => lastName(route))));
  return item.uses
    .filter(({ route }) => isName(route.at(-1) ?? "") && !old.has(lastName(route)))
    .map((use) => ({ ...use, line: use.line + item.linesAbove }));
}

export function usesOfChanged(sides: Sides, locations: Location[]): UseOfChanged[] {
  const { merged, target, head } = sides;
  const [byHead, byTarget] = [new Set(editedFiles(target)), new Set(editedFiles(head))];
  function hasChanged({ path, item }: Location): boolean {
    const isCode = item.form === "function" || item.form === "value" || (item.isStatic && item.form === "field");
    if (!isCode || item.isImplicit || item.isAbstract) return false;
    return byTarget.has(path) && hasOtherVersion(sourceIn(head, path), item);
  }
  return locations
    .filter(({ path }) => byHead.has(path))
    .flatMap((at) =>
      newUsesIn(sides, at).flatMap(({ route, role, call, line }) => {
        const named = merged.evaluate(at, route, role);
        const type =
          named.kind === "found" && call ? named.locations.find(({ item }) => item.form === "class") : undefined;
        const meaning = (type && merged.scopes.constructors?.(type)) ?? named;
        if (meaning.kind !== "found") return [];
        const fits = ({ item: { signature } }: Location) =>
          !merged.language.hasOverloads || !call || !signature || accepts(signature, call);
        return meaning.locations
          .filter((used) => used.item !== at.item && fits(used) && hasChanged(used))
          .map((used) => ({ path: at.path, line, used }));
      }),
    );
}

export interface UseOfRemovedName {
  at: Location;
  line: number;
  /** A member that the target has removed, as the head has it. */
  lost: Location;
}

/** The head's new uses of a member on a value of unknown type, where the target has removed a member of that name. */
export function usesOfRemovedNames(sides: Sides, locations: Location[]): UseOfRemovedName[] {
  const { merged, target, head } = sides;
  const byHead = new Set(editedFiles(target));
  const removed = new Map<string, Location[]>();
  function removedAs(name: string): Location[] {
    const mentions = (text?: string) => text?.includes(name) ?? false;
    return head.fileChanges.flatMap(({ before, after }) => {
      if (!before || !mentions(head.resolver.tree.text(before.path))) return [];
      if (after && merged.tree.source(after.path)?.items.some((item) => item.name === name) !== false) return [];
      const items = head.resolver.tree.source(before.path)?.items ?? [];
      return items
        .filter((item) => item.name === name && item.owner && !item.isImplicit && !isAlias(item))
        .map((item) => ({ path: before.path, item }));
    });
  }
  return locations
    .filter(({ path }) => byHead.has(path))
    .flatMap((at) =>
      newUsesIn(sides, at).flatMap(({ route, role, line, isGuarded }) => {
        if (isGuarded || route.length < 2 || (!isOpaque(route) && merged.reach(at, route, role).kind !== "unknown"))
          return [];
        const [lost, rival] = remembered(removed, lastName(route), () => removedAs(lastName(route)));
        const isOnImport = !isOpaque(route) && route.every(isName) && route.length === 2;
        return lost && !rival && !isOnImport ? { at, line, lost } : [];
      }),
    );
}
