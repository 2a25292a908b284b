import type { Item, Role, Source } from "./items.js";
import type { Doubt, Location, Meaning, Module } from "./meaning.js";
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
  name(at: Location, name: string, role: Role): Meaning;
  /** Where the text of an import leads. */
  module(at: Location, specifier: string): Meaning;
  inModule(module: Module, name: string, role: Role): Meaning;
  /** The files of a module, if its path is not its one file. */
  filesOf?(module: Module): string[];
  /** Whether a member can be meant, where a type may have a field and a method of one name. */
  fits?(member: Item, access: Access): boolean;
  /** The members of this name that are defined apart from their type. */
  attached?(type: Location, name: string): Location[];
  /** Where else a member that was not found may come from. */
  doubtsOn?(type: Location, name: string, access?: Access): Doubt[];
  /** What a call of a type runs, if that is not the type's own signature. */
  constructors?(type: Location): Meaning;
  isVisible?(location: Location, from: Location): boolean;
  /** The definitions beside its siblings that share a scope with this one. */
  rivals?(location: Location): Location[];
  /** Whether a caller must handle an exception of this type. */
  isChecked?(at: Location, exception: Route): boolean;
  /** The name that an import binds, where the importing file does not spell it. */
  boundName?(location: Location): string;
}

/** What scopes may ask in turn. */
export interface Resolving {
  evaluate(at: Location, route: Route, role?: Role): Meaning;
  /** A member of whatever a meaning is. */
  step(from: Meaning, name: string, role: Role): Meaning;
  /** A member of a type or of its ancestors. */
  memberOf(type: Location, name: string, access: Access): Meaning;
  /** A name among all that some wildcard imports bring in. */
  throughWildcards(wildcards: Location[], name: string, role: Role): Meaning;
  /** Those of a type's direct bases that the tree holds. */
  basesOf(type: Location): Location[];
}

export function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}
