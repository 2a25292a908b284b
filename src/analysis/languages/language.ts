import type { Item, Role, Source } from "./items.js";
import type { Doubt, Meaning, Module, Site } from "./meaning.js";
import type { Route } from "./routes.js";
import type { SourceTree } from "./source-tree.js";
import type { Parse } from "./syntax.js";

/** All that the analysis knows of one language. */
export interface Language {
  read(text: string, parse: Parse): Source;
  /** Matches up to a place where a file can be cut, so that each piece is read alone. */
  boundary?: RegExp;
  scopes(tree: SourceTree, resolver: Resolving): Scopes;
  /** Names that need no definition, so that one which a file stops defining is still there. */
  builtIns: ReadonlySet<string>;
  /** Likewise, the members that every type may have. */
  commonMembers?: ReadonlySet<string>;
  /** The methods of a list, an option or a result that give what it holds, and those that give it wrapped again. */
  unwrapping?: ReadonlySet<string>;
  keepingWrapped?: ReadonlySet<string>;
  /** Those of them that give a value of their own type. */
  givingSelf?: ReadonlySet<string>;
  /** Nothing is checked before it runs, and a value may have more members than its type shows. */
  isDynamic?: boolean;
  /** A method does not hide an inherited one that has other parameters. */
  hasOverloads?: boolean;
  /** A method that overrides another says so. */
  marksOverrides?: boolean;
  /** A type implements an interface by having its methods, without naming it. */
  isStructural?: boolean;
  forbidsUnusedImports?: boolean;
}

export interface Access {
  role: Role;
  /** Through a value, and not through its type. */
  isBound: boolean;
}

/** How names are found in one tree. */
export interface Scopes {
  /** What a bare name means inside an item. */
  name(at: Site, name: string, role: Role): Meaning;
  /** Where the text of an import leads. */
  module(at: Site, specifier: string): Meaning;
  inModule(module: Module, name: string, role: Role): Meaning;
  /** The files of a module, if its path is not its one file. */
  filesOf?(module: Module): string[];
  /** Whether a member can be meant, where a type may have a field and a method of one name. */
  fits?(member: Item, access: Access): boolean;
  /** The members of this name that are defined apart from their type. */
  attached?(type: Site, name: string): Site[];
  /** Where else a member that was not found may come from. */
  doubtsOn?(type: Site, name: string, access?: Access): Doubt[];
  /** What a call of a type runs, if that is not the type's own signature. */
  constructors?(type: Site): Meaning;
  isVisible?(site: Site, from: Site): boolean;
  /** The definitions beside its siblings that share a scope with this one. */
  rivals?(site: Site): Site[];
  /** Whether a caller must handle an exception of this type. */
  isChecked?(at: Site, exception: Route): boolean;
  /** The name that an import binds, where the importing file does not spell it. */
  boundName?(site: Site): string;
}

/** What scopes may ask in turn. */
export interface Resolving {
  evaluate(at: Site, route: Route, role?: Role): Meaning;
  /** A member of whatever a meaning is. */
  step(from: Meaning, name: string, role: Role): Meaning;
  /** A member of a type or of its ancestors. */
  memberOf(type: Site, name: string, access: Access): Meaning;
  /** A name among all that some wildcard imports bring in. */
  throughWildcards(wildcards: Site[], name: string, role: Role): Meaning;
  /** Those of a type's direct bases that the tree holds. */
  basesOf(type: Site): Site[];
}

export function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}
