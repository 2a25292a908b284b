import { posix } from "node:path";
import { covers } from "../../model/declarations/patterns.js";
import { type Fields, fieldsOf } from "../../packages/lock-files/fields.js";
import type { Lookup } from "../formats/lock-file.js";
import { npmLookup } from "../formats/npm-lock.js";
import { pnpmLookup } from "../formats/pnpm-lock.js";
import { itemsOf, jsonFields } from "../formats/values.js";
import { yamlValues } from "../formats/yaml.js";
import { yarnLookup } from "../formats/yarn-lock.js";
import { grouped } from "../symbols/maps.js";
import { type Ecosystem, type Files, fitsRange, foldersUp, type Requirement } from "./requirement.js";

const GROUPS = ["dependencies", "devDependencies"];
const LOOKUPS = new Map<string, (text: string) => Lookup | undefined>([
  ["pnpm-lock.yaml", pnpmLookup],
  ["yarn.lock", yarnLookup],
  ["npm-shrinkwrap.json", npmLookup],
  ["package-lock.json", npmLookup],
]);

interface Manifest {
  path: string;
  fields: Fields;
}

/** The packages that are installed together. A package that is in no workspace forms one by itself. */
interface Workspace {
  root: string;
  members: Map<unknown, Manifest>;
  lock?: { path: string; lookUp: Lookup };
  /** The text of the settings that replace ranges. */
  overrides: string;
}

export const node: Ecosystem = {
  fileNames: ["package.json", "pnpm-workspace.yaml", ...LOOKUPS.keys()],
  requirementsIn(files) {
    const manifests = [...files].flatMap(([path, text]) =>
      posix.basename(path) === "package.json" ? { path, fields: jsonFields(text) ?? {} } : [],
    );
    const folders = new Set(manifests.flatMap(({ path }) => foldersUp(path)));
    const settings = new Map([...folders].map((folder) => [folder, settingsIn(files, folder)]));
    const rootOf = ({ path }: Manifest): string =>
      foldersUp(path).findLast((folder) => isListed(settings.get(folder)?.globs, posix.relative(folder, path))) ??
      posix.dirname(path);

    return [...grouped(manifests, rootOf)].flatMap(([root, packages]) => {
      const members = new Map(packages.map((manifest) => [manifest.fields.name, manifest]));
      const workspace = { root, members, lock: lockIn(files, root), overrides: settings.get(root)?.overrides ?? "" };
      return packages.flatMap((manifest) => requirementsOf(manifest, workspace));
    });
  },
};

function settingsIn(files: Files, folder: string): { globs: string[]; overrides: string } {
  const manifest = jsonFields(files.get(posix.join(folder, "package.json")) ?? "{}") ?? {};
  const pnpm = fieldsOf(yamlValues(files.get(posix.join(folder, "pnpm-workspace.yaml")) ?? "")?.[0]);
  const globs = pnpm.packages ?? fieldsOf(manifest.workspaces).packages ?? manifest.workspaces;
  const overrides = [manifest.overrides, manifest.resolutions, fieldsOf(manifest.pnpm).overrides, pnpm.overrides];
  return { globs: itemsOf(globs).map(String), overrides: JSON.stringify(overrides) };
}

function isListed(globs: string[] = [], manifest: string): boolean {
  const last = globs.findLast((glob) => covers(posix.join(glob.replace(/^!/, ""), "package.json"), manifest));
  return last !== undefined && !last.startsWith("!");
}

function lockIn(files: Files, root: string): Workspace["lock"] {
  for (const [name, read] of LOOKUPS) {
    const path = posix.join(root, name);
    const text = files.get(path);
    const lookUp = text === undefined ? undefined : read(text);
    if (lookUp) return { path, lookUp };
  }
  return undefined;
}

function requirementsOf({ path: manifest, fields }: Manifest, workspace: Workspace): Requirement[] {
  return GROUPS.flatMap((group) =>
    Object.entries(fieldsOf(fields[group])).flatMap(([name, typed]) => {
      const range = String(typed);
      const isOverridden = [`${name}"`, `${name}@`].some((mention) => workspace.overrides.includes(mention));
      const answer = isOverridden ? undefined : answerIn(workspace, manifest, name, range);
      return answer ? { manifest, group, name, range, ...answer } : [];
    }),
  );
}

function answerIn(
  { root, members, lock }: Workspace,
  manifest: string,
  name: string,
  range: string,
): Pick<Requirement, "provider" | "found" | "isMet"> | undefined {
  const isLocal = range.startsWith("workspace:");
  const locked = isLocal ? undefined : lock?.lookUp(posix.relative(root, posix.dirname(manifest)), name, range);
  const member = locked === undefined ? members.get(name) : undefined;
  if (member) {
    const found = String(member.fields.version ?? "");
    const isMet = fitsRange(found, range.replace(/^workspace:/, ""));
    return { provider: { kind: "workspace", path: member.path }, found, isMet };
  }
  if (isLocal) return { provider: { kind: "workspace", path: posix.join(root, "package.json") }, isMet: false };
  const isMet = locked !== undefined && fitsRange(locked, range);
  return lock && { provider: { kind: "lock", path: lock.path }, found: locked, isMet };
}
