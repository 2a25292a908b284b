import { type Location, locationsIn, type Meaning, OPEN } from "../languages/meaning.js";
import type { Fault } from "./fault.js";
import type { Resolver } from "./resolver.js";

export type Misfit = Pick<Fault, "kind" | "lacks" | "against">;

const OTHER_TYPE: Misfit = { kind: "type", against: [] };

/** Why a value can never stand where another is expected. Most types are not known well enough to say. */
export function misfitOf(resolver: Resolver, givenName: Meaning, expectedName: Meaning): Misfit | undefined {
  if (resolver.language.isDynamic) return undefined;
  const [given, expected] = [resolver.valueOf(givenName), resolver.valueOf(expectedName)];
  if (given.kind === "wrapped" && expected.kind === "wrapped") return misfitOf(resolver, given.inner, expected.inner);
  if (given.kind === "basic" && expected.kind === "basic")
    return given.family === expected.family ? undefined : OTHER_TYPE;
  if (given.kind === "instance" && expected.kind === "instance") return typeMisfit(resolver, given.type, expected.type);
  const isPlain = (meaning: Meaning) =>
    meaning.kind === "basic" ||
    meaning.kind === "wrapped" ||
    (meaning.kind === "instance" && isConcrete(resolver, meaning.type));
  if (!isPlain(given) || !isPlain(expected)) return undefined;
  // A class may be a list, by way of a base from outside.
  return given.kind === "instance" && !resolver.lineageOf(given.type).isWhole ? undefined : OTHER_TYPE;
}

function isConcrete({ scopes }: Resolver, type: Location): boolean {
  // Two structs with no name may be one type.
  if (type.item.isImplicit) return false;
  return (type.item.form === "class" || type.item.form === "enum") && !scopes.doubtsOn?.(type, "").includes(OPEN);
}

function typeMisfit(resolver: Resolver, given: Location, expected: Location): Misfit | undefined {
  const { language } = resolver;
  if (expected.item.form === "interface" && language.isStructural) return lackingMethods(resolver, given, expected);
  const { types } = resolver.lineageOf(given);
  const names = [...(language.isStructural ? [given] : types).map(({ item }) => item.name), given.item.parent?.name];
  if (names.includes(expected.item.name)) return undefined;
  if (language.hasOverloads)
    return types.every((type) => resolver.tree.source(type.path))
      ? { kind: "type", against: [given, expected] }
      : undefined;
  return isConcrete(resolver, given) && isConcrete(resolver, expected) ? OTHER_TYPE : undefined;
}

/** The methods of an interface that a type lacks, or has with other counts of parameters or results. */
function lackingMethods(resolver: Resolver, type: Location, wanted: Location): Misfit | undefined {
  const methods = resolver.lineageOf(wanted).types.flatMap(({ path, item }) => locationsIn(path, item.members));
  const counts = ({ item: { signature } }: Location) => `${signature?.parameters.length} ${signature?.results}`;
  const against = methods.flatMap((method) => {
    const own = resolver.memberOf(type, method.item.name, { role: "called", isBound: true });
    if (own.kind === "missing") return own.doubts.length === 0 ? [method] : [];
    const differs =
      own.kind === "found" &&
      own.doubts.length === 0 &&
      own.locations.every((location) => counts(location) !== counts(method));
    return differs ? [method, ...own.locations] : [];
  });
  const lacks = [...new Set(against.map(({ item }) => item.name))];
  return lacks.length > 0 ? { kind: "unimplemented", lacks, against } : undefined;
}
