import { fieldsOf } from "../../packages/lock-files/fields.js";
import { grouped } from "../symbols/maps.js";
import type { DanglingEntry } from "./lock-file.js";
import type { Key, Outline } from "./outline.js";
import { itemsOf, tomlFields } from "./values.js";

export interface LockedCrate {
  name: string;
  version: string;
  /** A workspace's own crates have none. */
  source?: string;
  /** Each is `name`, `name version` or `name version (source)`: as much as tells it from the others. */
  dependencies: string[];
}

export type CargoLock = Map<string, LockedCrate[]>;

/** The crates by name. Undefined if the text cannot be read. */
export function cargoLock(text: string): CargoLock | undefined {
  const lock = tomlFields(text);
  const crates = itemsOf(lock?.package)
    .map(fieldsOf)
    .map(({ name, version, source, dependencies }) => ({
      name: String(name),
      version: String(version),
      source: source === undefined ? undefined : String(source).replace(/#.*/, ""),
      dependencies: itemsOf(dependencies).map(String),
    }));
  return lock && grouped(crates, ({ name }) => name);
}

/** Undefined where the mention fits no crate, or does not say which of several it means. */
export function crateMeant(lock: CargoLock, mention: string): LockedCrate | undefined {
  const [name = "", version, source] = mention.split(" ");
  const fitting = (lock.get(name) ?? []).filter((crate) => version === undefined || crate.version === version);
  if (source !== undefined) return fitting.find((crate) => `(${crate.source})` === source.replace(/#[^)]*/, ""));
  if (new Set(fitting.map((crate) => crate.version)).size > 1) return undefined;
  return fitting.length > 1 ? fitting.find((crate) => crate.source === undefined) : fitting[0];
}

export function cargoDanglingEntries(text: string): DanglingEntry[] | undefined {
  const lock = cargoLock(text);
  if (!lock) return undefined;
  return [...lock.values()].flat().flatMap(({ name, version, dependencies }) =>
    dependencies
      .filter((mention) => !crateMeant(lock, mention))
      .map((mention) => {
        const [wanted, wantedVersion] = mention.split(" ");
        const trace = `name = "${wanted}"\n${wantedVersion ? `version = "${wantedVersion}"` : ""}`;
        return { wanted: mention, at: [name, version, mention], trace };
      }),
  );
}

/** Cargo writes one value to a line, so each mention's line can be found without a parser. */
export function outlineCargoLock(text: string): Outline {
  const keys: Key[] = [];
  let [name, version] = ["", ""];
  for (const [index, line] of text.split("\n").entries()) {
    const [, key, value] = /^\s*(?:(\w+) = )?"(.*)"/.exec(line) ?? [];
    if (value === undefined) continue;
    if (key === "name") name = value;
    else if (key === "version") version = value;
    else if (key === undefined) keys.push({ path: [name, version, value], line: index + 1 });
  }
  return { keys };
}
