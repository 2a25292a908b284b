import { isType, type Use } from "../languages/items.js";
import { type Found, type Meaning, type Site, sitesIn } from "../languages/meaning.js";
import { isName, lastName } from "../languages/routes.js";
import { callFault } from "./calls.js";
import type { Fault } from "./fault.js";
import { misfitOf } from "./fits.js";
import { unimplementedIn } from "./item-faults.js";
import type { Resolver } from "./resolver.js";

/** What is wrong with one use in one tree. */
export function faultOfUse(resolver: Resolver, at: Site, use: Use): Fault | undefined {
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
  const isHidden = (site: Site) => resolver.scopes.isVisible?.(site, at) === false;
  if (isName(route.at(-1) ?? "") && reached.sites.every(isHidden)) {
    return { kind: "hidden", name, against: reached.sites, doubts: reached.doubts };
  }
  const meaning = resolver.follow(reached, role);
  if (meaning.kind !== "found") return undefined;
  if (use.call) return faultOfCall(resolver, at, use, meaning);
  const lacking = meaning.sites.map((site) => leftOut(site, use));
  if (lacking.some((sites) => sites === undefined)) return undefined;
  const against = lacking[0] ?? [];
  const lacks = typeof use.fields === "number" ? undefined : against.map(({ item }) => item.name);
  const type = use.cases ? meaning.sites[0]?.item.parent : meaning.sites[0]?.item;
  return { kind: use.cases ? "cases" : "fields", name: type?.name ?? name, lacks, against, doubts: [] };
}

function faultOfCall(resolver: Resolver, at: Site, { route, call }: Use, callee: Found): Fault | undefined {
  const [type, rival] = callee.sites;
  if (!call || !type) return undefined;
  const name = lastName(route) || type.item.name;
  if (!isType(type.item) || !resolver.scopes.constructors) return callFault(resolver, at, call, callee, name);
  if (rival) return undefined;
  const constructors: Meaning = resolver.scopes.constructors(type);
  const fault = constructors.kind === "found" ? callFault(resolver, at, call, constructors, name) : undefined;
  if (fault)
    return {
      ...fault,
      against: [
        ...fault.against,
        ...sitesIn(
          type.path,
          type.item.members.filter(({ form }) => form === "value"),
        ),
      ],
    };
  // Python finds an abstract method out when the class is called, and `cls()` may be any heir.
  return resolver.language.isDynamic && isName(route.at(-1) ?? "") ? unimplementedIn(resolver, type) : undefined;
}

/** The fields or variants that a literal, a pattern or a match must name and does not. Undefined if it is right. */
function leftOut({ path, item }: Site, { fields, cases }: Use): Site[] | undefined {
  const isWanted = cases
    ? item.form === "variant"
    : fields !== undefined && (item.form === "class" || item.form === "variant");
  const all = (cases ? item.parent : item)?.members.filter(({ form }) => form === (cases ? "variant" : "field")) ?? [];
  if (!isWanted) return undefined;
  if (typeof fields === "number") return all.length === fields ? undefined : sitesIn(path, all);
  const given = cases ?? fields ?? [];
  // A name that is none of them may be a constant or an alias that stands for one.
  if (cases?.some((name) => !all.some((variant) => variant.name === name))) return undefined;
  const lacking = all.filter(({ name, condition }) => !condition && !given.includes(name));
  return lacking.length > 0 ? sitesIn(path, lacking) : undefined;
}
