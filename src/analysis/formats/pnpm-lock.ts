import { posix } from "node:path";
import { type Fields, fieldsOf, mappingsIn } from "../../packages/lock-files/fields.js";
import type { DanglingEntry, Lookup } from "./lock-file.js";
import { yamlValues } from "./yaml.js";

const GROUPS = ["dependencies", "devDependencies", "optionalDependencies"];

/** Versions 5 to 9. Undefined if the text cannot be read. */
export function pnpmDanglingEntries(text: string): DanglingEntry[] | undefined {
  return yamlValues(text)
    ?.map(fieldsOf)
    .flatMap((lock) => [...danglingDependencies(lock), ...danglingSnapshots(lock)]);
}

export function pnpmLookup(text: string): Lookup | undefined {
  // Nearly all of the file is the list of packages, which is slow to parse and not needed here.
  const documents = yamlValues(text.replace(/^(packages|snapshots):\r?\n(( .*)?\r?\n)*/gm, ""));
  if (!documents) return undefined;
  const lock = fieldsOf(documents.at(-1));
  return (folder, name, range) => {
    const importer = fieldsOf(lock.importers ? fieldsOf(lock.importers)[folder || "."] : !folder && lock);
    const value = GROUPS.map((group) => fieldsOf(importer[group])[name]).find((entry) => entry !== undefined);
    const specifier = fieldsOf(value).specifier ?? fieldsOf(importer.specifiers)[name];
    const version = String(fieldsOf(value).version ?? value);
    // pnpm takes an entry only for the very range that it was made for.
    return specifier === range && !version.startsWith("link:") ? version.replace(/[(_].*/, "") : undefined;
  };
}

function* danglingDependencies(lock: Fields): Generator<DanglingEntry> {
  // Version 9 moved each package's dependencies to `snapshots`.
  const section = Number.parseFloat(String(lock.lockfileVersion)) >= 7 ? "snapshots" : "packages";
  const entries = fieldsOf(lock[section]);
  const owners: [string[], Fields][] = [
    // Before version 9, a lone project's dependencies stand at the top.
    [[], lock],
    ...["importers", section].flatMap((top) =>
      mappingsIn(lock[top]).map(([name, owner]): [string[], Fields] => [[top, name], owner]),
    ),
  ];
  for (const [path, owner] of owners) {
    for (const group of GROUPS) {
      for (const [name, value] of Object.entries(fieldsOf(owner[group]))) {
        const at = [...path, group, name];
        const version = String(fieldsOf(value).version ?? value);
        // An alias, a folder or a URL gives the entry's whole key as its version.
        const keys = [`${name}@${version}`, `/${name}@${version}`, `/${name}/${version}`, version];
        if (version.startsWith("link:")) yield* danglingLink(lock, at, version);
        else if (!keys.some((key) => key in entries)) {
          const wanted = /^\/|^@?[^@(:]+@/.test(version) ? version.replace(/^\//, "") : `${name}@${version}`;
          yield { wanted, at, trace: wanted };
        }
        const catalog = /^catalog:(.*)/.exec(String(fieldsOf(value).specifier))?.[1];
        if (catalog !== undefined && !(name in fieldsOf(fieldsOf(lock.catalogs)[catalog || "default"]))) {
          yield { wanted: `${name}@catalog:${catalog}`, at, trace: name };
        }
      }
    }
  }
}

/** A link out of the workspace dangles in every version of the file, so it never counts against a merge. */
function* danglingLink(lock: Fields, at: string[], link: string): Generator<DanglingEntry> {
  const [section, importer = "."] = at;
  const folder = posix.join(importer, link.slice("link:".length));
  if (section === "importers" && !(folder in fieldsOf(lock.importers))) {
    yield { wanted: folder, at, trace: `${folder}:` };
  }
}

function* danglingSnapshots(lock: Fields): Generator<DanglingEntry> {
  for (const key of Object.keys(fieldsOf(lock.snapshots))) {
    // Peers and patches follow the version in brackets.
    const wanted = key.replace(/\(.*/, "");
    if (!(wanted in fieldsOf(lock.packages))) yield { wanted, at: ["snapshots", key], trace: wanted };
  }
}
