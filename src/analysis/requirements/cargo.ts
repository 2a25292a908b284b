import { posix } from "node:path";
import { type Fields, fieldsOf, mappingsIn } from "../../packages/lock-files/fields.js";
import { type CargoLock, cargoLock, crateMeant } from "../formats/cargo-lock.js";
import { tomlFields } from "../formats/values.js";
import { type Ecosystem, fitsRange, foldersUp, type Requirement } from "./requirement.js";

const GROUPS = ["dependencies", "dev-dependencies", "build-dependencies"];

/** Each by its folder. */
interface Tree {
  manifests: Map<string, Fields>;
  locks: Map<string, CargoLock | undefined>;
}

type Asked = Pick<Requirement, "manifest" | "group" | "name" | "range">;

export const cargo: Ecosystem = {
  fileNames: ["Cargo.toml", "Cargo.lock"],
  requirementsIn(files) {
    const tree: Tree = { manifests: new Map(), locks: new Map() };
    for (const [path, text] of files) {
      if (path.endsWith(".lock")) tree.locks.set(posix.dirname(path), cargoLock(text));
      else tree.manifests.set(posix.dirname(path), tomlFields(text) ?? {});
    }
    return [...tree.manifests].flatMap(([folder, fields]) =>
      fields.package ? [...requirementsOf(tree, folder, fields)] : [],
    );
  },
};

function* requirementsOf(tree: Tree, folder: string, fields: Fields): Generator<Requirement> {
  const manifest = manifestIn(folder);
  const { root, shared } = workspaceOf(tree, folder);
  const lock = tree.locks.get(root);
  const name = String(fieldsOf(fields.package).name);
  const entry = lock?.get(name)?.find(({ source }) => source === undefined);
  const locked = entry?.dependencies.flatMap((mention) => (lock && crateMeant(lock, mention)) ?? []) ?? [];
  const inLock = (asked: Asked, versions: string[]): Requirement =>
    answered(asked, { kind: "lock", path: posix.join(root, "Cargo.lock") }, versions);

  // The lock file also records each of the workspace's own versions.
  const [version] = versionsIn(tree, folder);
  if (lock && version)
    yield inLock({ manifest, group: "package", name, range: `=${version}` }, entry ? [entry.version] : []);

  for (const [group, key, typed] of dependenciesIn(fields)) {
    const isInherited = fieldsOf(typed).workspace === true;
    const source = isInherited ? fieldsOf(shared.dependencies)[key] : typed;
    const details = typeof source === "string" ? { version: source } : fieldsOf(source);
    const asked = { manifest, group, name: String(details.package ?? key), range: String(details.version ?? "*") };
    if (source === undefined) {
      yield answered(asked, { kind: "workspace", path: manifestIn(root) }, []);
      continue;
    }
    const place = typeof details.path === "string" && posix.join(isInherited ? root : folder, details.path, ".");
    const local = place && answered(asked, { kind: "workspace", path: manifestIn(place) }, versionsIn(tree, place));
    const versions = locked.flatMap((crate) => (crate.name === asked.name ? crate.version : []));
    if (local && (!local.isMet || !lock)) yield local;
    else if (lock) yield inLock(asked, versions);
  }
}

function* dependenciesIn(fields: Fields): Generator<[group: string, key: string, value: unknown]> {
  for (const [platform, tables] of [["", fields] as const, ...mappingsIn(fields.target)]) {
    for (const group of GROUPS) {
      for (const [key, value] of Object.entries(fieldsOf(tables[group])))
        yield [`${platform} ${group} ${key}`, key, value];
    }
  }
}

function workspaceOf({ manifests, locks }: Tree, folder: string): { root: string; shared: Fields } {
  const isRoot = (above: string) => manifests.get(above)?.workspace !== undefined || locks.has(above);
  const root = foldersUp(manifestIn(folder)).find(isRoot) ?? folder;
  return { root, shared: fieldsOf(manifests.get(root)?.workspace) };
}

/** The version of the crate in a folder, if there is one. It is empty where the crate states none. */
function versionsIn(tree: Tree, place: string): string[] {
  const folder = posix.dirname(manifestIn(place));
  const crate = tree.manifests.get(folder)?.package;
  if (crate === undefined) return [];
  const { version } = fieldsOf(crate);
  const stated = fieldsOf(version).workspace ? fieldsOf(workspaceOf(tree, folder).shared.package).version : version;
  return [typeof stated === "string" ? stated : ""];
}

function answered(asked: Asked, provider: Requirement["provider"], versions: string[]): Requirement {
  // For Cargo a bare version means `^`, and a comma means "and".
  const bounds = asked.range.split(",").map((bound) => bound.trim().replace(/^\d[^*]*$/, "^$&"));
  const isMet = versions.some((version) => fitsRange(version, bounds.join(" ")));
  return { ...asked, provider, found: versions[0], isMet };
}

function manifestIn(folder: string): string {
  return posix.join(folder, "Cargo.toml");
}
