import { posix } from "node:path";
import { satisfies, validRange } from "semver";
import { type Fields, fieldsOf, mappingsIn } from "../../packages/lock-files/fields.js";
import type { DanglingEntry, Lookup } from "./lock-file.js";
import { jsonFields } from "./values.js";

interface Installed {
  at: string[];
  fields: Fields;
}

/** Versions 1 to 3. Undefined if the text cannot be read. */
export function npmDanglingEntries(text: string): DanglingEntry[] | undefined {
  const lock = jsonFields(text);
  const groups = lock?.packages ? ["dependencies", "devDependencies", "peerDependencies"] : ["requires"];
  return lock && [...danglingEntries(installedIn(lock), groups)];
}

export function npmLookup(text: string): Lookup | undefined {
  const lock = jsonFields(text);
  if (!lock) return undefined;
  const byFolder = installedIn(lock);
  return (folder, name) => {
    const fields = resolve(byFolder, folder, name)?.fields;
    return fields && !fields.link ? String(fields.version) : undefined;
  };
}

/** The dependencies whose entry is outside their range, or would be left out by `npm ci --omit=dev`. */
export function npmMisfits(text: string): string[] {
  const lock = jsonFields(text) ?? {};
  const byFolder = installedIn(lock);
  const groups = lock.packages
    ? ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"]
    : ["requires"];
  const misfits: string[] = [];
  for (const [folder, { at, fields: owner }] of byFolder) {
    for (const group of groups) {
      for (const [name, range] of Object.entries(fieldsOf(owner[group]))) {
        const found = resolve(byFolder, folder, name)?.fields;
        if (!found) continue;
        const wanted = validRange(String(range).replace(/^npm:.+@/, ""));
        const isMet = wanted === null || found.link === true || satisfies(String(found.version), wanted);
        const isNeeded = owner.dev !== true && group !== "devDependencies" && !isOptional(owner, group, name);
        const isOmitted = isNeeded && found.dev === true;
        if (!isMet || isOmitted) misfits.push([...at, group, name, range, found.version, isOmitted].join(" "));
      }
    }
  }
  return misfits;
}

function installedIn(lock: Fields): Map<string, Installed> {
  if (!lock.packages) return new Map(nestedPackages(lock, "", []));
  return new Map(mappingsIn(lock.packages).map(([key, fields]) => [key, { at: ["packages", key], fields }]));
}

/** Version 1 nests its entries as `node_modules` does. */
function* nestedPackages(owner: Fields, folder: string, path: string[]): Generator<[string, Installed]> {
  for (const [name, fields] of mappingsIn(owner.dependencies)) {
    const [inner, at] = [posix.join(folder, "node_modules", name), [...path, "dependencies", name]];
    yield [inner, { at, fields }];
    yield* nestedPackages(fields, inner, at);
  }
}

function* danglingEntries(byFolder: Map<string, Installed>, groups: string[]): Generator<DanglingEntry> {
  for (const [folder, { at, fields }] of byFolder) {
    const linked = String(fields.resolved);
    if (fields.link && !byFolder.has(linked)) yield { wanted: linked, at, trace: `"${linked}": {` };
    for (const group of groups) {
      for (const [name, range] of Object.entries(fieldsOf(fields[group]))) {
        const found = resolve(byFolder, folder, name);
        if (found ? mayAccept(String(range), String(found.fields.version)) : isOptional(fields, group, name)) continue;
        const trace = found ? `${name}-${found.fields.version}.tgz` : `${name}": {`;
        yield { wanted: `${name}@${range}`, at: [...at, group, name], trace };
      }
    }
  }
}

function isOptional({ optionalDependencies, peerDependenciesMeta }: Fields, group: string, name: string): boolean {
  if (group === "peerDependencies") return fieldsOf(fieldsOf(peerDependenciesMeta)[name]).optional === true;
  return name in fieldsOf(optionalDependencies);
}

/** As Node does: in the package's own `node_modules`, then in each one above it. */
function resolve(byFolder: Map<string, Installed>, folder: string, name: string): Installed | undefined {
  const found = byFolder.get(posix.join(folder, "node_modules", name));
  const parent = posix.dirname(folder);
  return found ?? (parent === folder ? undefined : resolve(byFolder, parent, name));
}

/** False only where an exact, `^` or `~` range is of another release line than the version. */
function mayAccept(range: string, version: string): boolean {
  const [, operator, ...wanted] = /^(?:npm:.+@)?([\^~]?)(\d+)\.(\d+)\.(\d+)$/.exec(range) ?? [];
  if (operator === undefined || !/^\d+\.\d+\.\d+$/.test(version)) return true;
  const firstNonZero = wanted.findIndex((part) => part !== "0");
  const fixedParts = { "^": firstNonZero + 1 || 3, "~": 2 }[operator] ?? 3;
  return version.split(".", fixedParts).every((part, index) => part === wanted[index]);
}
