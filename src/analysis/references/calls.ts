import type { Call, Signature } from "../languages/items.js";
import type { Found, Location } from "../languages/meaning.js";
import { CALL, lastName, OPAQUE } from "../languages/routes.js";
import { type Misfit, misfitOf } from "./fits.js";
import type { Resolver } from "./resolver.js";

/** A call is wrong only if it fits none of the overloads or versions that it may mean. */
export function callFault(resolver: Resolver, at: Location, call: Call, callee: Found): Misfit | undefined {
  const counted = withForwarded(resolver, at, call);
  const faults = callee.locations.map((location): Misfit | undefined => {
    const { signature } = location.item;
    if (!signature) return undefined;
    const parameters = signature.parameters.slice(signature.hasReceiver && callee.isBound ? 1 : 0);
    if (!(resolver.scopes.isVisible?.(location, at) ?? true)) return { kind: "hidden", against: [location] };
    if (!accepts({ ...signature, parameters }, counted)) return { kind: "arguments", against: [location] };
    if (call.results !== undefined && (signature.results ?? call.results) !== call.results)
      return { kind: "results", against: [location] };
    for (const [index, value] of counted.values.entries()) {
      const type = parameters[index]?.type;
      const misfit = type && misfitOf(resolver, resolver.evaluate(at, value), resolver.evaluate(location, type));
      if (misfit) return { ...misfit, against: [...misfit.against, location] };
    }
    const lacks = call.hasNoHandler
      ? signature.throws?.filter((each) => resolver.scopes.isChecked?.(location, each))
      : [];
    return lacks?.length ? { kind: "unhandled", lacks: lacks.map(lastName), against: [location] } : undefined;
  });
  const [first] = faults;
  if (!first || faults.includes(undefined)) return undefined;
  return { ...first, against: faults.flatMap((fault) => fault?.against ?? []) };
}

/** In Go, `f(g())` has as many arguments as `g` has results. */
function withForwarded(resolver: Resolver, at: Location, call: Call): Call {
  const [only] = call.values;
  const inner = call.forwards && only?.at(-1) === CALL ? resolver.evaluate(at, only.slice(0, -1), "called") : undefined;
  // A call with unknown results counts as one argument. If that is wrong, the parents show the same fault, and so it is
  // dropped.
  const count = (inner?.kind === "found" && inner.locations[0]?.item.signature?.results) || 1;
  return count === 1 ? call : { values: Array.from({ length: count }, () => OPAQUE) };
}

export function accepts({ parameters, takesMore, takesMoreNames }: Signature, call: Call): boolean {
  const { values, names = [], isSpread } = call;
  const positional = parameters.filter(({ by }) => by !== "name");
  if (values.length > positional.length && !takesMore) return false;
  const given = new Set(positional.slice(0, values.length));
  for (const name of names) {
    const parameter = parameters.find((each) => each.name === name && each.by !== "position");
    if (parameter ? given.has(parameter) : !takesMoreNames) return false;
    if (parameter) given.add(parameter);
  }
  return isSpread || parameters.every((parameter) => parameter.isOptional || given.has(parameter));
}
