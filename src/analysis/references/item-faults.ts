import { fingerprintOf, type Item, isType } from "../languages/items.js";
import { isSameLocation, type Location, locationsIn, OPEN } from "../languages/meaning.js";
import { named } from "../languages/source-tree.js";
import type { Fault } from "./fault.js";
import type { Resolver } from "./resolver.js";

export interface PlacedFault extends Fault {
  line: number;
}

/** What is wrong with a definition itself in one tree, whatever it uses. */
export function faultsOfItem(resolver: Resolver, location: Location): PlacedFault[] {
  const { item } = location;
  const flaws = item.flaws.map((flaw) => ({
    ...flaw,
    line: flaw.line + item.linesAbove,
    against: [location],
    doubts: [],
  }));
  const unimplemented = item.isAbstract ? undefined : unimplementedIn(resolver, location);
  // Such a class does no harm in Python until it is called, and may be meant as a base.
  if (unimplemented && resolver.language.isDynamic) unimplemented.doubts.push(OPEN);
  const faults = [duplicateOf(resolver, location), unusedImport(resolver, location), unimplemented];
  return [...flaws, ...faults.flatMap((fault) => (fault ? { ...fault, line: item.line } : []))];
}

function duplicateOf({ tree, scopes, language }: Resolver, location: Location): Fault | undefined {
  const { path, item } = location;
  if (item.slot === undefined) return undefined;
  const siblings = locationsIn(path, named(item.parent?.members ?? tree.source(path)?.top ?? [], item.name));
  const against = [...siblings, ...(scopes.rivals?.(location) ?? [])].filter(
    (other) => !isSameLocation(other, location) && clash(item, other.item),
  );
  if (against.length === 0) return undefined;
  // Two imports of one name may be two ways to one definition.
  const mayBeSame =
    language.isDynamic && item.isReplaceable && [location, ...against].every((each) => each.item.form === "import");
  const name = item.name || item.slot;
  return { kind: "duplicate", name, against: [location, ...against], doubts: mayBeSame ? [OPEN] : [] };
}

function clash(one: Item, other: Item): boolean {
  const areBuiltTogether = !one.condition || !other.condition || one.condition === other.condition;
  const isHarmless = one.isReplaceable && other.isReplaceable && codeOf(one) === codeOf(other);
  return one.slot === other.slot && areBuiltTogether && !isHarmless;
}

function codeOf(item: Item): string {
  return [fingerprintOf(item), ...item.members.map(codeOf)].join();
}

function unusedImport({ tree, scopes, language }: Resolver, location: Location): Fault | undefined {
  if (!language.forbidsUnusedImports || location.item.form !== "import" || location.item.slot === undefined)
    return undefined;
  const name = scopes.boundName?.(location) ?? location.item.name;
  const isUsed = tree.source(location.path)?.items.some(({ uses }) => uses.some(({ route }) => route[0] === name));
  return isUsed ? undefined : { kind: "unused", name, against: [], doubts: [] };
}

/** The abstract members that a class, or an implementation of a trait, leaves without a body. */
export function unimplementedIn(resolver: Resolver, location: Location): Fault | undefined {
  const { language } = resolver;
  const { item } = location;
  const isImplementation = item.form === "implementation";
  if (language.isStructural || !(isImplementation || (isType(item) && item.form !== "interface"))) return undefined;
  const { types, isWhole } = isImplementation
    ? { types: [location, ...resolver.basesOf(location)], isWhole: true }
    : resolver.lineageOf(location);
  const members = types.flatMap((type) => locationsIn(type.path, type.item.members));
  const count = ({ signature }: Item) =>
    language.hasOverloads ? (signature?.parameters.length ?? 0) + Number(signature?.takesMore ?? false) : 0;
  const isGiven = (wanted: Item) =>
    members.some(
      ({ item: other }) => !other.isAbstract && other.name === wanted.name && count(other) === count(wanted),
    ) ||
    (!isImplementation && language.commonMembers?.has(wanted.name));
  const against = members.filter(
    (member) => member.item.isAbstract && !isType(member.item) && !member.item.condition && !isGiven(member.item),
  );
  if (against.length === 0) return undefined;
  const lacks = [...new Set(against.map((member) => member.item.name))];
  const mayInherit = !isWhole && (language.isDynamic || types.some((type) => extendsOutside(resolver, type)));
  const mayBeMade = isImplementation
    ? item.members.some(({ form }) => form === "macro")
    : types.some((type) => type.item.isOpen || lacks.some((name) => resolver.scopes.doubtsOn?.(type, name).length));
  const doubts = mayInherit || mayBeMade ? [OPEN] : [];
  return { kind: "unimplemented", name: item.name || item.owner || "", lacks, against, doubts };
}

/** An interface from outside the tree implements no method, but a class from outside may. */
export function extendsOutside(resolver: Resolver, type: Location): boolean {
  const [parent] = type.item.bases ?? [];
  if (!parent || !type.item.marks?.includes("extends")) return false;
  return resolver.evaluate(type, parent, "type").kind !== "found";
}
