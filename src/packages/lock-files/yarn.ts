import { hash } from "node:crypto";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { isRegistryAddress, type Lock, type LockedPackage, splitAtVersion } from "../lock.js";
import { dependenciesOf, dependencyNames, type Fields, mappingsIn, textOf } from "./fields.js";

const STORE = "node_modules/.yarn";

/** Yarn 1, and 2 and later. Each package gets its own dependencies, and each name's most used version is hoisted. */
export function readYarnLock(text: string): Lock {
  const yaml = /^__metadata:/m.test(text) ? text : classicAsYaml(text);
  const entries = mappingsIn(load(yaml, { schema: FAILSAFE_SCHEMA, json: true })).filter(
    ([key, { resolution }]) => key !== "__metadata" && !/@(workspace|link|portal):/.test(textOf(resolution) ?? key),
  );
  const ranges = new Map<string, string>();
  const lock: Lock = { packages: new Map(), links: new Map(), ranges };
  const placed = entries.map(([key, entry]) => {
    const descriptors = key.split(", ");
    const locked = entry.resolution ? modernPackage(entry) : classicPackage(descriptors[0] ?? "", entry);
    const id = hash("sha256", `${locked.name}@${locked.version} ${entry.resolution ?? entry.resolved}`).slice(0, 12);
    const modules = `${STORE}/${id}/node_modules`;
    lock.packages.set(`${modules}/${locked.name}`, locked);
    for (const descriptor of descriptors)
      ranges.set(rangeKey(...splitAtVersion(descriptor)), `${modules}/${locked.name}`);
    return { entry, modules, folder: `${modules}/${locked.name}`, descriptors };
  });

  const uses = new Map<string, number>();
  for (const { entry, modules } of placed) {
    for (const [alias, range] of dependenciesOf(entry)) {
      const folder = ranges.get(rangeKey(alias, String(range)));
      if (folder === undefined || lock.packages.has(`${modules}/${alias}`)) continue;
      lock.links.set(`${modules}/${alias}`, folder);
      uses.set(folder, (uses.get(folder) ?? 0) + 1);
    }
  }
  const mostUsedLast = placed.toSorted((a, b) => (uses.get(a.folder) ?? 0) - (uses.get(b.folder) ?? 0));
  for (const { folder, descriptors } of mostUsedLast) {
    for (const descriptor of descriptors) lock.links.set(`node_modules/${splitAtVersion(descriptor)[0]}`, folder);
  }
  return lock;
}

/** One spelling for what a manifest and the lock file write differently. */
export function rangeKey(name: string, range: string): string {
  return `${name}@${range.replace(/^npm:|::locator=.*/g, "")}`;
}

/** Yarn 1 writes no colon after a field's name, and quotes each of an entry's keys by itself. */
function classicAsYaml(text: string): string {
  return text
    .replace(/^([^\s#].*):[ \t]*$/gm, (_, keys: string) => `? ${JSON.stringify(keys.replaceAll('"', ""))}\n:`)
    .replace(/^( +)("[^"]+"|[^\s"]+) +"?([^"\r\n]*)"?$/gm, (_, indent, key, value) => {
      return `${indent}${key}: ${JSON.stringify(value)}`;
    });
}

function classicPackage(descriptor: string, entry: Fields): LockedPackage {
  const [address, sha1 = ""] = textOf(entry.resolved)?.split("#") ?? [];
  const isElsewhere = address === undefined || !isRegistryAddress(address);
  const fromAddress = isElsewhere || sha1 === "" ? undefined : `sha1-${Buffer.from(sha1, "hex").toString("base64")}`;
  const [alias, range] = splitAtVersion(descriptor);
  return {
    name: /^npm:\D/.test(range) ? splitAtVersion(range.slice(4))[0] : alias,
    version: textOf(entry.version) ?? "",
    integrity: textOf(entry.integrity) ?? fromAddress,
    isElsewhere,
    dependencies: dependencyNames(entry),
  };
}

function modernPackage(entry: Fields): LockedPackage {
  const [name, reference] = splitAtVersion(String(entry.resolution));
  return {
    name,
    version: textOf(entry.version) ?? "",
    isElsewhere: !/^(npm:|patch:.+@npm(:|%3A))/.test(reference),
    // Yarn's own patches only teach a package about Plug'n'Play.
    isPatched: reference.startsWith("patch:") && !/builtin</.test(reference),
    dependencies: dependencyNames(entry),
  };
}
