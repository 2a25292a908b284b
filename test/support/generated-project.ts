import fc from "fast-check";
import { tsconfig } from "./typescript.js";

export type Side = "target" | "head";

/** One line of a file. `side` replaces `base` with `edited`; either may be missing. */
interface Line {
  file: string;
  base?: string;
  edited?: string;
  side?: Side;
}

const [NARROW, WIDE] = ["number", "number | string"];

/** Each defines `$`, of which `use` is a value of type `%`. It is safe to widen, until someone needs a number. */
const SOURCES = {
  function: { code: "export function $(): % { return 1; }", use: "$()" },
  inferred: { code: "export const $ = () => { const value = 1 as %; return value; };", use: "$()" },
  method: { code: "export class $ { other = 0; read(): % { return 1; } }", use: "new $().read()" },
  parameterProperty: { code: "export class $ { constructor(public size: % = 1) {} }", use: "new $().size" },
  assigned: { code: "export class $ { size; constructor() { this.size = 1 as %; } }", use: "new $().size" },
  interface: { code: "export interface $ { other: 0; size: % }", use: "({} as $).size" },
  alias: { code: "export type $ = Readonly<{ size: % }> & { other: 0 };", use: '({} as $)["size"]' },
  keyOf: { code: "export interface $ { size: % }", use: "(0 as unknown as $[keyof $])" },
  object: { code: "export const $ = { other: 0, size: 1 as % };", use: "$.size" },
  namespace: { code: "export namespace $ { export declare const size: %; }", use: "$.size" },
  global: { code: "declare global { var $: %; }", use: "$" },
  globalMember: { code: "declare global { interface Math { $: % } }", use: "Math.$" },
};

/** Each defines `$`, and passes on the type of the value `%` without writing it down. */
const RELAYS = [
  { code: "export const $ = %;", use: "$" },
  {
    code: "export function $() { let held; String(0); held = %; if (Math.random()) return 0; return held; }",
    use: "$()",
  },
  { code: "export class $ { private held = %; get value() { return this.held; } }", use: "new $().value" },
  { code: "export const $ = { inner: { value: % } };", use: "$.inner.value" },
  { code: "export const { value: $ } = { value: % };", use: "$" },
  { code: "export function $() { const all = []; all.push(%); return all; }", use: "$()[0]" },
];

/** Each defines `$`, which takes a `%`. In `use`, `@` is what it is given. */
const SINKS = [
  { code: "export function $(value: %): void {}", use: "$(@)" },
  { code: "export class $ { take(value: %): void {} }", use: "new $().take(@)" },
  { code: "export class $ { constructor(value: %) {} }", use: "new $(@)" },
  { code: "export interface $ { value: % }", use: "({ value: @ }) satisfies $" },
];

const USERS = ["@;", "export function $(): void { @; }", "export class $ { idle() {} run(): void { @; } }"];
const ROUTES = ["direct", "wildcard", "named", "namespace"] as const;

/** Two edits, each sound alone. A line is its file, its text, and what the first or second edit makes of it. */
const CLASHES: Record<string, [file: string, base: string | undefined, edited?: string, edit?: 0 | 1][]> = {
  wildcardCollision: [
    ["$a", "export const $a = 0;"],
    ["$a", undefined, "export const $ = 1;", 0],
    ["$b", "export const $b = 0;"],
    ["$b", undefined, "export const $ = 2;", 1],
    ["$", 'export * from "./$a";'],
    ["$", 'export * from "./$b";'],
  ],
  droppedWildcard: [
    ["$a", "export const $ = 0;"],
    ["$b", 'export * from "./$a";', "export {};", 0],
    ["$", undefined, 'export { $ } from "./$b";', 1],
  ],
  sameName: [
    ["$", undefined, "export const $ = 1;", 0],
    ["$", "export {};"],
    ["$", undefined, "export const $ = 2;", 1],
  ],
  sameGlobal: [
    ["$a", undefined, "declare const $: 1;", 0],
    ["$b", undefined, "declare const $: 2;", 1],
  ],
  removedGlobal: [
    ["$a", "declare const $: 1;", undefined, 0],
    ["$", undefined, "export const $b = $;", 1],
  ],
  scriptTurnedModule: [
    ["$a", "declare const $: 1;"],
    ["$a", undefined, "export {};", 0],
    ["$", undefined, "export const $b = $;", 1],
  ],
  sameMember: [
    ["$", "export class $ {"],
    ["$", undefined, "size = 1;", 0],
    ["$", "other = 0;"],
    ["$", undefined, "size = 2;", 1],
    ["$", "}"],
  ],
  unmentionedMember: [
    ["$a", "export interface $a { id: 0; size: 1 }", "export interface $a { id: 0 }", 0],
    ["$b", "export interface $b { id: 0 }", "export interface $b { id: 0; size: 1 }", 1],
    ["$", 'import type { $a } from "./$a"; import type { $b } from "./$b";'],
    ["$", "export function $(given: $a): $b { return given; }"],
  ],
  memberOfClassAskedFor: [
    ["$a", "export class $a { id = 0; size = 1; }", "export class $a { id = 0; }", 0],
    ["$b", "export function $b(it: { id: number }) {}", "export function $b(it: { size: number }) {}", 1],
    ["$", 'import { $a } from "./$a"; import { $b } from "./$b";'],
    ["$", "$b(new $a());"],
  ],
  unmetAbstractMember: [
    ["$a", "export abstract class $a { id = 0; }", "export abstract class $a { id = 0; abstract size: 1; }", 0],
    ["$b", "export class $b {}", 'export { $a as $b } from "./$a";', 1],
    ["$", 'import { $b } from "./$b";'],
    ["$", "export class $ extends $b {}"],
  ],
  override: [
    ["$a", "export class $a { id = 0; }", "export class $a { id = 0; size(): 1 { return 1; } }", 0],
    ["$", 'import { $a } from "./$a";'],
    ["$", "export class $ extends $a {"],
    ["$", undefined, "size(): 2 { return 2; }", 1],
    ["$", "}"],
  ],
  newImplementer: [
    ["$a", "export interface $ { id: 0 }", "export interface $ { id: 0; size: 1 }", 0],
    ["$", undefined, 'import type { $ } from "./$a"; export class $b implements $ { id = 0 as const; }', 1],
  ],
  augmentation: [
    ["$a", "export interface $ { id: 0 }"],
    ["$b", "export {};", 'export {}; declare module "./$a" { interface $ { size: 1 } }', 0],
    ["$", undefined, 'import type { $ } from "./$a"; export const $b: $ = { id: 0 };', 1],
  ],
};

export const KINDS = [...Object.keys(SOURCES), ...Object.keys(CLASHES)];

const sides = fc.constantFrom<(Side | undefined)[]>(
  ["target", "head"],
  ["head", "target"],
  ["target", "head"],
  ["head", "target"],
  ["target", "head"],
  ["head", "target"],
  ["head", "head"],
  ["target", undefined],
);
const step = fc.record({ route: fc.constantFrom(...ROUTES), staysInFile: fc.boolean() });
const flow = fc.record({
  relays: fc.array(fc.tuple(fc.constantFrom(...RELAYS), step), { maxLength: 3 }),
  sink: fc.constantFrom(...SINKS),
  user: fc.tuple(fc.constantFrom(...USERS), step),
  /** The second edit writes the user, or else narrows the sink under a user that is already there. */
  isUserNew: fc.boolean(),
  sides,
});

/** One case of every kind, since a verdict costs far more than a case. */
export const plans = fc.record({
  flows: fc.tuple(...Object.values(SOURCES).map((source) => flow.map((rest) => ({ source, ...rest })))),
  clashes: fc.tuple(...Object.keys(CLASHES).map(() => sides)),
});

type Flow = Value<typeof plans>["flows"][number];

type Value<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Item> ? Item : never;

/** A project as it stands with the given sides' edits. Each file is named after the kind of its case. */
export function filesOf({ flows, clashes }: Value<typeof plans>, size: Size, edits: Side[]): Record<string, string> {
  const all = [
    ...flows.flatMap((each, index) => flowLines(each, `${Object.keys(SOURCES)[index]}_f`)),
    ...Object.keys(CLASHES).flatMap((kind, index) => clashLines(kind, clashes[index] ?? [], `${kind}_c`)),
    ...BALLAST[size],
  ];
  const files: Record<string, string> = { "tsconfig.json": tsconfig() };
  for (const [index, { file, base, edited, side }] of all.entries()) {
    const text = side && edits.includes(side) ? edited : base;
    // The comments between lines keep git from seeing two edits as one conflict.
    files[`${file}.ts`] = `${files[`${file}.ts`] ?? ""}// ${index}\n${text === undefined ? "" : `${text}\n`}`;
  }
  return files;
}

function clashLines(kind: string, sides: (Side | undefined)[], name: string): Line[] {
  const named = (text?: string) => text?.replaceAll("$", name);
  return (CLASHES[kind] ?? []).map(([file, base, edited, edit]) => ({
    file: file.replace("$", name),
    base: named(base),
    edited: named(edited),
    side: edit === undefined ? undefined : sides[edit],
  }));
}

function flowLines({ source, relays, sink, user, isUserNew, sides }: Flow, id: string): Line[] {
  const fill = (text: string, name: string, value = "") => text.replaceAll("$", name).replace("%", value);
  const { code, use } = source;
  const all: Line[] = [
    { file: id, base: "export {};" },
    { file: id, base: fill(code, id, NARROW), edited: fill(code, id, WIDE), side: sides[0] },
  ];
  let last = { file: id, name: id, use, isGlobal: id.startsWith("global") };

  /** The file of the next definition, and how the last one's value is written there. */
  function reach(name: string, { route, staysInFile }: Value<typeof step>): [file: string, value: string] {
    const file = staysInFile ? last.file : name;
    if (staysInFile || last.isGlobal) return [file, fill(last.use, last.name)];
    const from = route === "wildcard" || route === "named" ? `${name}_barrel` : last.file;
    const exported = route === "wildcard" ? "*" : `{ ${last.name} }`;
    if (from !== last.file) all.push({ file: from, base: `export ${exported} from "./${last.file}";` });
    all.push({ file, base: `import ${route === "namespace" ? "* as space" : `{ ${last.name} }`} from "./${from}";` });
    return [file, fill(last.use, route === "namespace" ? `space.${last.name}` : last.name)];
  }

  for (const [index, [relay, way]] of relays.entries()) {
    const name = `${id}_relay${index}`;
    const [file, value] = reach(name, way);
    all.push({ file, base: fill(relay.code, name, value) });
    last = { file, name, use: relay.use, isGlobal: false };
  }
  const [file, value] = reach(`${id}_user`, user[1]);
  const taker = `${id}_sink`;
  const [loose, strict] = [fill(sink.code, taker, WIDE), fill(sink.code, taker, NARROW)];
  const call = fill(user[0], `${id}_user`).replace("@", fill(sink.use, taker).replace("@", value));
  return [
    ...all,
    isUserNew ? { file: taker, base: strict } : { file: taker, base: loose, edited: strict, side: sides[1] },
    { file, base: `import { ${taker} } from "./${taker}";` },
    isUserNew ? { file, edited: call, side: sides[1] } : { file, base: call },
  ];
}

/** Long code that both sides reach from afar, as in an application. */
const HUB: Line[] = [
  { file: "ballast", base: "interface Left { a: 0 }", edited: "interface Left { a: 1 }", side: "target" },
  { file: "ballast", base: "interface Right { b: 0 }", edited: "interface Right { b: 1 }", side: "head" },
  { file: "ballast", base: "interface Hub { left: Left; right: Right }" },
  { file: "ballast", base: `export function long(hub: Hub): void {${"\n".repeat(1000)}}` },
];

/** A `large` project makes the selection use its finer rules. */
const BALLAST = { small: [], large: HUB };

export type Size = keyof typeof BALLAST;
