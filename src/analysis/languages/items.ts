// What a language's reader makes of one file. It depends on no other file, so it is cached by blob.
import type { Definition, DefinitionKind, Outline } from "../symbols/outline.js";
import type { Route } from "./routes.js";

export const KINDS = {
  function: "function",
  value: "value",
  field: "value",
  /** A class or a struct. */
  class: "class",
  /** An interface or a trait. */
  interface: "type",
  enum: "type",
  variant: "type",
  /** A type of its own over another, as Go's `type ID int`. */
  derived: "type",
  /** A value whose members are written out. */
  object: "value",
  alias: "type",
  import: "import",
  export: "export",
  /** Brings in every name of a module. */
  wildcard: "import",
  /** A module inside a file. */
  module: "statement",
  /** Gives members to a type that is defined elsewhere. */
  implementation: "statement",
  /** It may define names that cannot be read from it. */
  macro: "statement",
  code: "statement",
} as const satisfies Record<string, DefinitionKind>;

export type Form = keyof typeof KINDS;

/** Where a name stands, since a language may keep types, functions and fields apart. */
export type Role = "type" | "called" | "value" | "container" | "any";

export interface Parameter {
  name: string;
  isOptional?: boolean;
  /** The only way to pass it, where a language has two. */
  by?: "position" | "name";
  /** Leads to a value of its type. */
  type?: Route;
}

export interface Signature {
  parameters: Parameter[];
  takesMore?: boolean;
  takesMoreNames?: boolean;
  /** The first parameter is the value that it is called on. */
  hasReceiver?: boolean;
  throws?: Route[];
  results?: number;
}

export interface Call {
  values: Route[];
  names?: string[];
  /** It spreads a list, so its arguments cannot be counted. */
  isSpread?: boolean;
  /** Its one argument is a call, and it passes all of that call's results. */
  forwards?: boolean;
  /** Nothing around it catches or declares any exception. */
  hasNoHandler?: boolean;
  /** How many results it takes. */
  results?: number;
}

export interface Use {
  route: Route;
  line: number;
  role: Role;
  call?: Call;
  /** A literal or a pattern that must give every field: their names, or how many it gives by position. */
  fields?: string[] | number;
  /** The variants of a match that must name them all. `route` leads to one of them. */
  cases?: string[];
  /** A value that must fit the type which `route` leads to. */
  given?: Route;
  /** The code handles its failure. */
  isGuarded?: boolean;
  /** Its first name may mean something that was not followed. */
  isUnsure?: boolean;
}

/** An error that one definition shows by itself. */
export interface Flaw {
  kind: "duplicate" | "unused";
  name: string;
  line: number;
}

/** What a reader says of a definition. */
export interface Traits extends Pick<Definition, "name" | "owner" | "exportedAs"> {
  form: Form;
  /** What it stands for, holds or returns. */
  route?: Route;
  bases?: Route[];
  /** Missing where any call may be right. */
  signature?: Signature;
  /** Two definitions in one scope are duplicates if they have the same slot. */
  slot?: string;
  /** A second definition replaces it, which does no harm if they read the same. */
  isReplaceable?: boolean;
  /** It exists only in some builds or runs. */
  condition?: string;
  /** As the language spells it. */
  visibility?: string;
  /** Decorators, annotations or derived traits. */
  marks?: string[];
  /** It may have members that cannot be read from it. */
  isOpen?: boolean;
  isAbstract?: boolean;
  isOverride?: boolean;
  isStatic?: boolean;
  /** It can be referred to, but a reader would not call it a definition: `self.x = 1`, or a class inside a function. */
  isImplicit?: boolean;
}

export interface Item extends Definition, Traits {
  parent?: Item;
  members: Item[];
  /** The offset at which its body starts. */
  bodyStart: number;
  /** The lines above the piece in which it was parsed. Add it to the line of a use or a flaw. */
  linesAbove: number;
  uses: Use[];
  /** The names that it binds inside itself. */
  locals: string[];
  flaws: Flaw[];
}

export interface Source extends Outline {
  /** Every item, each member after its type. */
  items: Item[];
  /** The items that lie in no other. */
  top: Item[];
  /** The package that it says it belongs to. */
  package?: string;
  /** The builds that it belongs to. */
  condition?: string;
  /** It may define names that cannot be read from it. */
  isOpen?: boolean;
}

export function emptySource(hasSyntaxErrors: boolean): Source {
  const contents = { definitions: [], items: [], top: [], preamble: "" };
  return { ...contents, isAmbient: false, hasSyntaxErrors, isUnreadable: hasSyntaxErrors };
}

export function isType({ form }: Item): boolean {
  return form === "class" || form === "interface" || form === "enum" || form === "derived";
}

/** Whether it stands for whatever its route leads to. */
export function isAlias({ form }: Item): boolean {
  return form === "import" || form === "export" || form === "alias";
}

/** The same for two items that differ only in comments, layout and members. */
export function fingerprintOf({ owner, name, shape, body }: Item): string {
  return `${owner} ${name} ${shape.hash} ${body.hash}`;
}
