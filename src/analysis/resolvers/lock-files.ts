// Lock files are merged by key, from the files as they were committed, and kept only if every reference still holds.
import semver from "semver";
import { fieldsOf } from "../../packages/lock-files/fields.js";
import { npmDanglingEntries, npmDependencies } from "../formats/npm-lock.js";
import { pnpmDanglingEntries } from "../formats/pnpm-lock.js";
import { jsonFields } from "../formats/values.js";
import type { Resolver } from "./entries.js";
import { indentedGroup } from "./indented.js";
import { resolver as json } from "./json.js";
import { keyTraits } from "./keys.js";

/** A fault that one side has by itself, as an override leaves, is none of the merge's. */
function verified(read: Resolver["read"], faultsIn: (text: string) => string[] | undefined): Resolver {
  return {
    read,
    distrustsGit: true,
    checksReferences: true,
    accepts(merged, { target, head }) {
      const faults = faultsIn(merged);
      if (!faults?.length) return faults !== undefined;
      const known = new Set([target, head].flatMap((text) => faultsIn(text) ?? []));
      return faults.every((fault) => known.has(fault));
    },
  };
}

export const npm = verified(json.read, (text) => {
  const danglingEntries = npmDanglingEntries(text)?.map(({ at }) => at.join(" "));
  const misfits = [...npmDependencies(text)].flatMap(({ at, range, owner, found, isForDevelopment }) => {
    const wanted = semver.validRange(range.replace(/^npm:.+@/, ""));
    const isMet = wanted === null || found.link === true || semver.satisfies(String(found.version), wanted);
    // `npm ci --omit=dev` would leave it out.
    const isOmitted = found.dev === true && owner.dev !== true && !isForDevelopment;
    return isMet && !isOmitted ? [] : `${at.join(" ")} ${range} ${found.version} ${isOmitted}`;
  });
  return danglingEntries && [...danglingEntries, ...misfits];
});

export const pnpm = verified(
  (text, path) => indentedGroup(text, (keys) => keyTraits(path, keys)),
  (text) => pnpmDanglingEntries(text)?.map(({ at, wanted }) => `${at.join(" ")} ${wanted}`),
);

const YARN_ENTRY = /^([^\s#].*):(?:\r?\n {2}.*)+/gm;
const YARN_DEPENDENCIES = /^ {2}(?:optionalD|d)ependencies:((?:\r?\n {4}.*)+)/gm;

/** Yarn 1 and later. An entry is headed by each `name@range` that it serves. */
export const yarn = verified(
  (text) =>
    indentedGroup(text, ([heading = "", ...inner]) => {
      if (inner.length > 0) return { isOpen: inner.at(-1) === "dependencies" };
      const own = { names: descriptorsIn(heading), goesFirst: heading === "__metadata" };
      return heading.includes("@workspace:") ? own : { ...own, groups: undefined };
    }),
  (text) => {
    const entries = [...text.matchAll(YARN_ENTRY)];
    const served = new Set(entries.flatMap(([, heading = ""]) => descriptorsIn(heading)));
    const lines = [...text.matchAll(YARN_DEPENDENCIES)].flatMap(([, list = ""]) => list.trim().split("\n"));
    const wanted = new Set(lines.map((line) => line.trim().replaceAll('"', "").replace(/:? /, "@")).map(plain));
    const missing = [...wanted].filter((descriptor) => !served.has(descriptor));
    // From version 2 the file lists the workspaces too, and `--immutable` refuses an entry that nothing wants.
    const unwanted = text.includes("\n__metadata:") ? [...served].filter((descriptor) => !wanted.has(descriptor)) : [];
    return [...missing, ...unwanted.map((descriptor) => `unwanted ${descriptor}`)];
  },
);

function descriptorsIn(heading: string): string[] {
  return heading.replaceAll('"', "").split(", ").map(plain);
}

function plain(descriptor: string): string {
  return descriptor.replace("@npm:", "@");
}

/** A package that one side needs at run time and the other for development has two ranges, of which one is ignored. */
export const manifest: Resolver = {
  read: json.read,
  accepts(merged, { target, head }) {
    const doubled = (text: string) => {
      const { dependencies, devDependencies } = jsonFields(text.replace(/^\uFEFF/, "")) ?? {};
      return Object.keys(fieldsOf(dependencies)).filter((name) => Object.hasOwn(fieldsOf(devDependencies), name));
    };
    const known = [...doubled(target), ...doubled(head)];
    return doubled(merged).every((name) => known.includes(name));
  },
};
