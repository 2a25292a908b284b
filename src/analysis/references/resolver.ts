import { type Item, isAlias, isType, type Role } from "../languages/items.js";
import type { Access, Language, Resolving, Scopes } from "../languages/language.js";
import {
  agreed,
  type Doubt,
  type Found,
  found,
  isSameLocation,
  joined,
  type Location,
  locationsIn,
  type Meaning,
  missing,
  NOT_KNOWN,
  OPEN,
} from "../languages/meaning.js";
import {
  BASIC,
  CALL,
  INNER,
  INSTANCE,
  MODULE,
  type Route,
  SELF,
  SUPER,
  UNKNOWN,
  UNWRAP,
  WRAP,
} from "../languages/routes.js";
import { named, type SourceTree } from "../languages/source-tree.js";
import { remembered } from "../symbols/maps.js";

/** Follows routes through one tree. Wherever it cannot be sure, the answer is "unknown". */
export class Resolver implements Resolving {
  readonly scopes: Scopes;
  readonly #reached = new Map<Item, Map<string, Meaning>>();
  readonly #following = new Set<Item>();
  /** Wildcard imports form circles, so one search remembers where it has been. */
  readonly #searched = new Map<Item, Map<string, Meaning>>();
  #searchDepth = 0;

  constructor(
    readonly tree: SourceTree,
    readonly language: Language,
  ) {
    this.scopes = language.scopes(tree, this);
  }

  evaluate(at: Location, route: Route, role: Role = "value"): Meaning {
    return this.follow(this.reach(at, route, role), role);
  }

  /** What the last step finds, which may be an import. It is missing only if every earlier step is known. */
  reach(at: Location, route: Route, role: Role): Meaning {
    const known = remembered(this.#reached, at.item, () => new Map<string, Meaning>());
    const key = `${at.path} ${role} ${route.join(" ")}`;
    return remembered(known, key, () => {
      known.set(key, NOT_KNOWN);
      return this.#reachAfresh(at, route, role);
    });
  }

  /** Looks through imports and aliases. */
  follow(meaning: Meaning, role: Role): Meaning {
    if (meaning.kind !== "found" || !meaning.locations.some(({ item }) => isAlias(item) || item.form === "module"))
      return meaning;
    const targets = meaning.locations.map((location) => this.#behind(location, role));
    const [module, ...twins] = targets.filter((target) => target.kind === "module");
    if (module && twins.length > 0 && twins.length === targets.length - 1) return { ...module, twins };
    if (!targets.every((target) => target.kind === "found")) return agreed(targets);
    const doubts = [...meaning.doubts, ...targets.flatMap((target) => target.doubts)];
    return { kind: "found", locations: targets.flatMap(({ locations }) => locations), doubts };
  }

  /** What a name holds, where it is a variable or a field. */
  valueOf(meaning: Meaning): Meaning {
    if (meaning.kind !== "found") return meaning;
    if (meaning.locations.every(({ item }) => item.form !== "value" && item.form !== "field")) return meaning;
    const held = (location: Location) =>
      location.item.form === "value" || location.item.form === "field" ? this.#held(location) : NOT_KNOWN;
    return agreed(meaning.locations.map(held));
  }

  step(from: Meaning, name: string, role: Role): Meaning {
    const holder = this.valueOf(this.follow(from, "container"));
    switch (holder.kind) {
      case "module":
        return joined([holder, ...(holder.twins ?? [])].map((module) => this.scopes.inModule(module, name, role)));
      case "instance":
        return this.memberOf(holder.type, name, { role, isBound: true });
      case "super":
        return this.#inherited(holder.type, name, { role, isBound: holder.type.item.form !== "implementation" });
      case "wrapped":
        if (this.language.unwrapping?.has(name)) return { kind: "method", result: holder.inner };
        return this.language.keepingWrapped?.has(name) ? { kind: "method", result: holder } : NOT_KNOWN;
      case "found":
        return joined(holder.locations.map((location) => this.#staticMember(location, name, role)));
      default:
        return NOT_KNOWN;
    }
  }

  memberOf(type: Location, name: string, access: Access): Meaning {
    const member = this.#member(type, name, access, new Set());
    if (member.kind !== "missing" || !this.language.givingSelf?.has(name)) return this.#withCommon(name, member);
    return { kind: "method", result: instanceOf(type) };
  }

  throughWildcards(wildcards: Location[], name: string, role: Role): Meaning {
    const doubts: Doubt[] = [];
    let [meaning, isKnown]: [Meaning | undefined, boolean] = [undefined, true];
    this.#searchDepth++;
    for (const wildcard of wildcards) {
      const searched = remembered(this.#searched, wildcard.item, () => new Map<string, Meaning>());
      const key = `${wildcard.path} ${role} ${name}`;
      const offered = remembered(searched, key, () => {
        searched.set(key, missing());
        return this.#offeredBy(wildcard, name, role);
      });
      if (offered.kind === "missing") doubts.push(...offered.doubts);
      else if (offered.kind === "unknown") isKnown = false;
      else meaning = meaning ? joined([meaning, offered]) : offered;
    }
    if (--this.#searchDepth === 0) this.#searched.clear();
    return meaning ?? (isKnown ? missing([...new Set(doubts)]) : NOT_KNOWN);
  }

  basesOf(type: Location): Location[] {
    return (type.item.bases ?? []).flatMap((base) => this.#base(type, base));
  }

  /** A type, and all that it inherits from. `isWhole` is false if the tree lacks one of them. */
  lineageOf(type: Location): { types: Location[]; isWhole: boolean } {
    const types = [type];
    let isWhole = true;
    for (const each of types) {
      for (const route of each.item.bases ?? []) {
        const [base] = this.#base(each, route);
        if (!base) isWhole = false;
        else if (!types.some((other) => isSameLocation(other, base))) types.push(base);
      }
    }
    return { types, isWhole };
  }

  #reachAfresh(at: Location, route: Route, role: Role): Meaning {
    const last = route.at(-1) ?? UNKNOWN;
    if (route.length === 2 && route[0] === MODULE) return this.scopes.module(at, last);
    if (route.length === 2 && route[0] === BASIC) return { kind: "basic", family: last };
    if (route.length === 2 && route[0] === INNER) return innerType(at, last);
    if (route.length <= 1) return this.#first(at, last, role);
    const step = last === CALL ? "called" : last === INSTANCE ? "type" : last.startsWith("<") ? "value" : "container";
    const before = this.evaluate(at, route.slice(0, -1), step);
    if (last === WRAP) return { kind: "wrapped", inner: before.kind === "missing" ? NOT_KNOWN : before };
    if (before.kind === "missing" || before.kind === "unknown") return NOT_KNOWN;
    if (last === CALL) return this.#resultOf(this.valueOf(before));
    if (last === INSTANCE) return before.kind === "found" ? agreed(before.locations.map(instanceOf)) : NOT_KNOWN;

    if (last !== UNWRAP) return this.step(before, last, role);
    const value = this.valueOf(before);
    return value.kind === "wrapped" ? value.inner : NOT_KNOWN;
  }

  #first(at: Location, step: string, role: Role): Meaning {
    if (step === UNKNOWN) return NOT_KNOWN;
    if (step !== SELF && step !== SUPER) {
      const meaning = this.scopes.name(at, step, role);
      return meaning.kind === "missing" && this.language.builtIns.has(step) ? NOT_KNOWN : meaning;
    }
    let item: Item | undefined = at.item;
    while (item && !isType(item) && item.form !== "implementation") item = item.parent;
    if (!item) return NOT_KNOWN;
    const type = { path: at.path, item };
    if (step === SUPER) return { kind: "super", type };
    return item.form === "implementation" ? this.#behind(type, "type") : (found([type]) as Found);
  }

  #behind(location: Location, role: Role): Meaning {
    const { path, item } = location;
    if (item.form === "module") return { kind: "module", path, item };
    if (!isAlias(item) && item.form !== "implementation") return found([location]) as Found;
    return this.#once(item, () => (item.route ? this.evaluate(location, item.route, role) : NOT_KNOWN));
  }

  #held(location: Location): Meaning {
    const { route } = location.item;
    return route ? this.#once(location.item, () => this.valueOf(this.evaluate(location, route))) : NOT_KNOWN;
  }

  /** Guards against an item that is defined in terms of itself. Its own faults are not passed on to its users. */
  #once(item: Item, follow: () => Meaning): Meaning {
    if (this.#following.has(item)) return NOT_KNOWN;
    this.#following.add(item);
    const meaning = follow();
    this.#following.delete(item);
    return meaning.kind === "missing" ? NOT_KNOWN : meaning;
  }

  #resultOf(callee: Meaning): Meaning {
    if (callee.kind === "method") return callee.result;
    if (callee.kind === "module" && this.language.isDynamic) {
      const whole = this.follow(this.scopes.inModule(callee, "default", "called"), "called");
      return whole.kind === "found" ? this.#resultOf(whole) : NOT_KNOWN;
    }
    if (callee.kind !== "found" || callee.doubts.includes(OPEN)) return NOT_KNOWN;
    const results = callee.locations.map((location) => {
      if (location.item.form === "function") return this.#held(location);
      return location.item.form === "variant" ? NOT_KNOWN : instanceOf(location);
    });
    // An override comes first, and may narrow the result.
    const [first, ...rest] = callee.locations;
    const isOverridden =
      first?.item.isOverride &&
      rest.every(({ item }) => item.parent !== first.item.parent && item.slot === first.item.slot);
    return this.language.hasOverloads && isOverridden ? (results[0] as Meaning) : agreed(results);
  }

  #staticMember(location: Location, name: string, role: Role): Meaning {
    const { form, parent } = location.item;
    // In Java a constant of an enum is a value of it, and in Python a member of one is a plain value.
    if (form === "variant" && parent)
      return this.memberOf({ ...location, item: parent }, name, { role, isBound: true });
    return isType(location.item) || form === "object"
      ? this.memberOf(location, name, { role, isBound: false })
      : NOT_KNOWN;
  }

  #base(type: Location, route: Route): Location[] {
    const base = this.evaluate(type, route, "type");
    return base.kind === "found" && base.locations.every(({ item }) => isType(item)) ? base.locations : [];
  }

  #inherited(type: Location, name: string, access: Access): Meaning {
    return this.#withCommon(name, this.#inBases(type, name, access, new Set([type.item])));
  }

  #withCommon(name: string, meaning: Meaning): Meaning {
    if (!this.language.commonMembers?.has(name)) return meaning;
    if (meaning.kind === "found" && this.language.hasOverloads) return { ...meaning, doubts: [OPEN] };
    return meaning.kind === "missing" ? NOT_KNOWN : meaning;
  }

  #member(type: Location, name: string, access: Access, seen: Set<Item>): Meaning {
    if (seen.has(type.item)) return missing();
    seen.add(type.item);
    const fits = ({ item }: Location) => this.scopes.fits?.(item, access) ?? true;
    const declared = locationsIn(type.path, named(type.item.members, name)).filter(fits);
    const locations = declared.length > 0 ? declared : (this.scopes.attached?.(type, name) ?? []).filter(fits);
    const own = locations.length > 0 ? { ...(found(locations) as Found), isBound: access.isBound } : undefined;
    if (own && !(this.language.hasOverloads && access.role === "called")) return own;
    const inherited = this.#inBases(type, name, access, seen);
    const doubts = type.item.isOpen ? [OPEN] : (this.scopes.doubtsOn?.(type, name, access) ?? []);
    return joined([own ? { ...own, doubts } : missing(doubts), inherited]);
  }

  #inBases(type: Location, name: string, access: Access, seen: Set<Item>): Meaning {
    const meanings = (type.item.bases ?? []).flatMap((route) => {
      const bases = this.#base(type, route);
      return bases.length > 0
        ? bases.map((base) => this.#member(base, name, access, seen))
        : missing([{ kind: "base", location: type }]);
    });
    return joined(meanings);
  }

  #offeredBy(wildcard: Location, name: string, role: Role): Meaning {
    const source = this.evaluate(wildcard, wildcard.item.route ?? [], "container");
    const doubt: Doubt = { kind: "source", location: wildcard };
    if (source.kind !== "module" && source.kind !== "found") return missing([doubt]);
    // Only an enum's variants and a class's static members come in this way, so its other doubts do not matter.
    const offered = this.step(source, name, role);
    if (offered.kind === "missing" && (source.kind === "found" || source.package !== undefined))
      return missing([doubt]);
    if (offered.kind !== "found") return offered;
    const locations = offered.locations.filter((location) => this.scopes.isVisible?.(location, wildcard) ?? true);
    return locations.length > 0 ? { ...offered, locations } : missing();
  }
}

function innerType({ path, item }: Location, name: string): Meaning {
  const own = found(locationsIn(path, item.members, (member) => member.name === name && member.form !== "field"));
  return own ?? (item.parent ? innerType({ path, item: item.parent }, name) : NOT_KNOWN);
}

function instanceOf(type: Location): Meaning {
  return isType(type.item) || type.item.form === "variant" ? { kind: "instance", type } : NOT_KNOWN;
}
