export type DefinitionKind =
  | "function"
  | "value"
  | "class"
  /** It has no code that runs: an interface, an alias, an enum, or one of their members. */
  | "type"
  | "import"
  /** Passes a name on without binding it in its own file. */
  | "export"
  /** Adds to the module that `source` names. */
  | "extension"
  /** Code that defines no name. */
  | "statement"
  /** Stands for a whole file whose parts cannot be told apart, such as JSON. */
  | "file";

/** In `Source.name`, the whole module. As a name, an export of all that a module has. */
export const EVERYTHING = "*";

/** In `Facet.names`, the type that a member belongs to. */
export const OWNER = "this";

/** One part of a definition: a hash that comments and layout do not change, and what it mentions. */
export interface Facet {
  hash: string;
  names: string[];
  /** Whatever may name a member: an access, a key, a short string. */
  members: string[];
  /** Those of `members` that it reads or calls. */
  accessed: string[];
  /** Modules that it loads in place, as written. */
  modules: string[];
}

export interface Source {
  /** As written. */
  module: string;
  /** Missing where the module is only loaded. */
  name?: string;
}

export interface Definition {
  kind: DefinitionKind;
  /** Empty where it has none. Overloads share one. */
  name: string;
  /** For a member, the name of its type. A type's own facets leave its members out. */
  owner?: string;
  line: number;
  endLine: number;
  /** Offsets in the text. */
  start: number;
  end: number;
  /** What other code can see of it. */
  shape: Facet;
  /** The rest. */
  body: Facet;
  /** A hash of its exact text, comments included. */
  text: string;
  exportedAs?: string;
  /** Other files see it without an import. */
  isGlobal?: boolean;
  source?: Source;
  /** For an extension: it adds to a module that is declared elsewhere. */
  isAugmentation?: boolean;
}

/** What one blob defines, in order, each member after its type. It depends on no other file, so it is cached by blob. */
export interface Outline {
  definitions: Definition[];
  /** Stands for whatever applies to the whole file, such as a comment that turns checking off. */
  preamble: string;
  /** It affects files that do not import it. */
  isAmbient: boolean;
  hasSyntaxErrors: boolean;
  /** Its definitions cannot be trusted: the parser had to skip some of it. */
  isUnreadable?: boolean;
}

export interface Reader {
  /** Files of one kind and one text have one outline. */
  kindOf(path: string): string;
  read(path: string, text: string): Outline;
  /** Whether the file's outline is plain JSON, and so can be kept on disk. */
  isStorable?(path: string): boolean;
}

/** `name` or `Type.member`. */
export function qualifiedName({ owner, name }: Definition): string {
  return owner === undefined ? name : `${owner}.${name}`;
}

/** Whether it only carries a name from one place to another. */
export function isLink({ kind }: Definition): boolean {
  return kind === "import" || kind === "export";
}

/** The innermost definition at an offset. */
export function definitionAt({ definitions }: Outline, offset: number): Definition | undefined {
  return definitions.findLast(({ start, end }) => start <= offset && offset < end);
}
