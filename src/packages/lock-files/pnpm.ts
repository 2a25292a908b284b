import { hash } from "node:crypto";
import { posix } from "node:path";
import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";
import { isRegistryAddress, type Lock, type LockedPackage, splitAtVersion } from "../lock.js";
import { dependenciesOf, type Fields, fieldsOf, mappingsIn, textOf } from "./fields.js";

export const PNPM_STORE = "node_modules/.pnpm";

/** Versions 5 to 9. Catalogs need no care, since each importer records the version that it got. */
export function readPnpmLock(text: string): Lock {
  // A document about pnpm's own packages may come first.
  const file = fieldsOf(loadAll(text, null, { schema: FAILSAFE_SCHEMA }).at(-1));
  const entries = mappingsIn(file.snapshots ?? file.packages);
  const lock: Lock = { packages: new Map(), links: new Map() };
  const folders = new Map<string, string>();
  for (const [id, entry] of entries) {
    const described = file.snapshots ? fieldsOf(fieldsOf(file.packages)[id.replace(/\(.*/, "")]) : entry;
    const locked = packageOf(id, { ...described, ...entry }, fieldsOf(file.patchedDependencies));
    const workspace = textOf(fieldsOf(described.resolution).directory);
    const store = `${PNPM_STORE}/${storeNameOf(locked)}_${hash("sha256", id).slice(0, 8)}`;
    const folder = workspace ?? `${store}/node_modules/${locked.name}`;
    folders.set(id, folder);
    if (workspace === undefined) lock.packages.set(folder, locked);
  }

  function linkAll(from: string, owner: Fields): void {
    for (const [alias, value] of dependenciesOf(owner, ["devDependencies"])) {
      const version = String(fieldsOf(value).version ?? value);
      // An alias or an address gives the entry's whole id as its version.
      const ids = [`${alias}@${version}`, `/${alias}@${version}`, `/${alias}/${version}`, version];
      const folder = ids.map((id) => folders.get(id)).find(Boolean);
      const link = posix.join(from, "node_modules", alias);
      if (folder === undefined || folder === link) continue;
      lock.links.set(link, folder);
      // Where packages find what they use and do not declare.
      const hoisted = `${PNPM_STORE}/node_modules/${alias}`;
      if (!lock.links.has(hoisted)) lock.links.set(hoisted, folder);
    }
  }
  // Before version 9, a lone project's dependencies stand at the top.
  for (const [folder, importer] of mappingsIn(file.importers ?? { ".": file })) linkAll(folder, importer);
  for (const [id, entry] of entries) {
    const folder = folders.get(id) ?? "";
    if (lock.packages.has(folder)) linkAll(folder.slice(0, folder.lastIndexOf("/node_modules/")), entry);
  }
  return lock;
}

/** How pnpm begins the name of a package's folder in its store. */
export function storeNameOf({ name, version }: LockedPackage): string {
  return `${name}@${version}`.replace(/[/:]/g, "+");
}

function packageOf(id: string, entry: Fields, patches: Fields): LockedPackage {
  // Version 5 writes `/name/1.0.0_peer`, and later ones `name@1.0.0(peer)`.
  const modern = id.replace(/^\/((?:@[^/]+\/)?[^/@]+)\/([^_]+).*/, "$1@$2").replace(/^\/|\(.*/g, "");
  const [nameInId, versionInId] = splitAtVersion(modern);
  const [name, version] = [textOf(entry.name) ?? nameInId, textOf(entry.version) ?? versionInId];
  const { integrity, tarball, repo } = fieldsOf(entry.resolution);
  return {
    name,
    version,
    integrity: textOf(integrity),
    isElsewhere: repo !== undefined || !isRegistryAddress(textOf(tarball)),
    isPatched: /^[^(]*\(patch_hash=/.test(id) || `${name}@${version}` in patches,
    dependencies: dependenciesOf(entry).map(([alias]) => alias),
  };
}
