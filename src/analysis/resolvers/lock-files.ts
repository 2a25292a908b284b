// Lock files are merged by key, from the files as they were committed, and kept only if every reference still holds.
import { fieldsOf } from "../../packages/lock-files/fields.js";
import { npmDanglingEntries, npmMisfits } from "../formats/npm-lock.js";
import { pnpmDanglingEntries } from "../formats/pnpm-lock.js";
import { jsonFields } from "../formats/values.js";
import type { Entry, Group, Resolver } from "./entries.js";
import { resolver as json } from "./json.js";
import { keyTraits } from "./keys.js";

const KEY = /^("[^"]*"(?:, .*?)?|'[^']*'|[^\s"'-].*?):(?= |$)/;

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
  return danglingEntries && [...danglingEntries, ...npmMisfits(text)];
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

/**
 * pnpm and Yarn write one key to a line. Reading by indentation is many times quicker than a YAML parser, and only the
 * levels that are asked for are read. Undefined if a line is no key, as at the start of a second document.
 */
function indentedGroup(
  text: string,
  traitsOf: (keys: string[]) => Partial<Entry>,
  { start, end, keys } = { start: 0, end: text.length, keys: [] as string[] },
): Group | undefined {
  const part = text.slice(start, end);
  const indent = /^( *)[^\s#]/m.exec(part)?.[1] ?? "";
  const entries: Entry[] = [];
  for (const match of part.matchAll(new RegExp(`^${indent}([^\\s#].*)(?:(?:\\r?\\n)+${indent} .*)*`, "gm"))) {
    const { 0: block, 1: line = "", index } = match;
    const key = KEY.exec(line)?.[1]?.replace(/["']/g, "");
    if (key === undefined) return undefined;
    const span = { start: start + index + indent.length, end: start + index + block.length };
    const inner = { start: span.start + line.length, end: span.end, keys: [...keys, key] };
    const groups = () => [indentedGroup(text, traitsOf, inner) ?? []].flat();
    entries.push({ ...span, key, order: "free", groups, ...traitsOf(inner.keys) });
  }
  return { start, end, noun: "packages", entries };
}
