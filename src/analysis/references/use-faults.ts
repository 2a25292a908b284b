import { isType, type Use } from "../languages/items.js";
import { type Found, type Location, locationsIn } from "../languages/meaning.js";
import { isName, lastName } from "../languages/routes.js";
import { callFault } from "./calls.js";
import type { Fault } from "./fault.js";
import { misfitOf } from "./fits.js";
import { unimplementedIn } from "./item-faults.js";
import type { Resolver } from "./resolver.js";

/** What is wrong with one use in one tree. */
export function faultOfUse(resolver: Resolver, at: Location, use: Use): Fault | undefined {
  if (use.isGuarded) return undefined;
  const { route, role, given } = use;
  const name = lastName(route);
  const reached = resolver.reach(at, route, role);
  if (given) {
    const misfit = misfitOf(resolver, resolver.evaluate(at, given), reached);
    return misfit && { ...misfit, name, doubts: [] };
  }
  if (reached.kind === "missing") return { kind: "missing", name, against: [], doubts: reached.doubts };
  if (reached.kind !== "found") return undefined;
  const isHidden = (location: Location) => resolver.scopes.isVisible?.(location, at) === false;
  if (isName(route.at(-1) ?? "") && reached.locations.every(isHidden)) {
    return { kind: "hidden", name, against: reached.locations, doubts: reached.doubts };
  }
  const meaning = resolver.follow(reached, role);
  if (meaning.kind !== "found") return undefined;
  if (use.call) return faultOfCall(resolver, at, use, meaning);
  const lacking = meaning.locations.map((location) => leftOut(location, use));
  if (lacking.some((locations) => locations === undefined)) return undefined;
  const against = lacking[0] ?? [];
  const lacks = typeof use.fields === "number" ? undefined : against.map(({ item }) => item.name);
  const type = use.cases ? meaning.locations[0]?.item.parent : meaning.locations[0]?.item;
  return { kind: use.cases ? "cases" : "fields", name: type?.name ?? name, lacks, against, doubts: [] };
}

function faultOfCall(resolver: Resolver, at: Location, { route, call }: Use, callee: Found): Fault | undefined {
  const [type, rival] = callee.locations;
  if (!call || !type) return undefined;
  const name = lastName(route) || type.item.name;
  const faultAgainst = (called: Found): Fault | undefined => {
    const misfit = callFault(resolver, at, call, called);
    return misfit && { ...misfit, name, doubts: called.doubts };
  };
  if (!isType(type.item) || !resolver.scopes.constructors) return faultAgainst(callee);
  if (rival) return undefined;
  const constructors = resolver.scopes.constructors(type);
  const fault = constructors.kind === "found" && faultAgainst(constructors);
  const fields = locationsIn(type.path, type.item.members, ({ form }) => form === "value");
  if (fault) return { ...fault, against: [...fault.against, ...fields] };
  // Python rejects an abstract method only when the class is instantiated, and `cls()` may be any subclass.
  return resolver.language.isDynamic && isName(route.at(-1) ?? "") ? unimplementedIn(resolver, type) : undefined;
}

/** The fields or variants that a literal, a pattern or a match must name and does not. Undefined if it is right. */
function leftOut({ path, item }: Location, { fields, cases }: Use): Location[] | undefined {
  const isWanted = cases
    ? item.form === "variant"
    : fields !== undefined && (item.form === "class" || item.form === "variant");
  const all = (cases ? item.parent : item)?.members.filter(({ form }) => form === (cases ? "variant" : "field")) ?? [];
  if (!isWanted) return undefined;
  if (typeof fields === "number") return all.length === fields ? undefined : locationsIn(path, all);
  const given = cases ?? fields ?? [];
  // A name that is none of them may be a constant or an alias that stands for one.
  if (cases?.some((name) => !all.some((variant) => variant.name === name))) return undefined;
  const lacking = all.filter(({ name, condition }) => !condition && !given.includes(name));
  return lacking.length > 0 ? locationsIn(path, lacking) : undefined;
}
