import { JSON_SCHEMA, load } from "js-yaml";
import { isRegistryAddress, type Lock, splitAtVersion } from "../lock.js";
import { dependencyNames, fieldsOf, mappingsIn, textOf } from "./fields.js";

/** The text form, `bun.lock`. It is JSON with trailing commas, which YAML allows. */
export function readBunLock(text: string): Lock {
  const file = fieldsOf(load(text, { schema: JSON_SCHEMA }));
  const workspaces = new Map(mappingsIn(file.workspaces).map(([folder, { name }]) => [name, folder]));
  const lock: Lock = { packages: new Map(), links: new Map() };
  for (const [key, entry] of mappingsIn(file.packages)) {
    const [descriptor = "", address, integrity] = [entry[0], entry[1], entry[3]].map(textOf);
    const [name, version] = splitAtVersion(descriptor);
    if (/^(workspace|link|root):/.test(version) || fieldsOf(entry[2]).bundled) continue;
    lock.packages.set(folderOf(key, workspaces), {
      name,
      version,
      integrity,
      isElsewhere: !isRegistryAddress(address),
      isPatched: descriptor in fieldsOf(file.patchedDependencies),
      dependencies: dependencyNames(fieldsOf(entry[2])),
    });
  }
  return lock;
}

/** A key lists the packages that an entry is nested in, of which the first may be a workspace. */
function folderOf(key: string, workspaces: Map<unknown, string>): string {
  const names = key.match(/(@[^/]+\/)?[^/]+/g) ?? [];
  const workspace = names.length > 1 ? workspaces.get(names[0]) : undefined;
  const folders = names.map((name) => `node_modules/${name}`);
  return (workspace ? [workspace, ...folders.slice(1)] : folders).join("/");
}
