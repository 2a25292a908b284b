import { isRegistryAddress, type Lock, type LockedPackage, splitAtVersion } from "../lock.js";
import { dependencyNames, type Fields, fieldsOf, mappingsIn, textOf } from "./fields.js";

/** Versions 1 to 3. A bundled package is left out, since its files come with the one that holds it. */
export function readNpmLock(text: string): Lock {
  const file = fieldsOf(JSON.parse(text));
  const lock: Lock = { packages: new Map(), links: new Map() };
  for (const [folder, entry] of file.packages ? mappingsIn(file.packages) : nestedEntries(file, "")) {
    const [, alias] = /.*node_modules\/(.+)$/.exec(folder) ?? [];
    if (alias === undefined || entry.inBundle) continue;
    if (entry.link) lock.links.set(folder, textOf(entry.resolved) ?? "");
    else lock.packages.set(folder, packageOf(alias, entry));
  }
  return lock;
}

function packageOf(alias: string, entry: Fields): LockedPackage {
  return {
    name: textOf(entry.name) ?? alias,
    version: textOf(entry.version) ?? "",
    integrity: textOf(entry.integrity),
    isElsewhere: !isRegistryAddress(textOf(entry.resolved)),
    dependencies: dependencyNames(entry),
  };
}

/** Version 1, in the terms of the later ones. */
function nestedEntries({ dependencies }: Fields, above: string): [string, Fields][] {
  return mappingsIn(dependencies).flatMap(([alias, entry]) => {
    const folder = `${above}node_modules/${alias}`;
    const written = textOf(entry.version) ?? "";
    const [name, version] = written.startsWith("npm:") ? splitAtVersion(written.slice(4)) : [alias, written];
    const own = { ...entry, name, version, dependencies: entry.requires, inBundle: entry.bundled };
    return [[folder, own], ...nestedEntries(entry, `${folder}/`)];
  });
}
