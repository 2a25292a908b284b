export interface Key {
  /** From the document's root. Every item of a list is named `[]`, so adding or removing an item changes no path. */
  path: string[];
  line: number;
  /** The line at which the same mapping already has this key. */
  repeats?: number;
}

export interface SyntaxFault {
  line: number;
  reason: string;
  /** Some readers of the format allow it, and it hides no key. */
  isTolerable?: boolean;
}

/** What a reader finds in a data file. After a fault, the keys may be incomplete. */
export interface Outline {
  keys: Key[];
  fault?: SyntaxFault;
}

export const LIST_ITEM = "[]";

/** Gives a function that adds each key of one mapping to `keys`, and returns its path. */
export function startMapping(keys: Key[], parent: string[]): (name: string, line: number) => string[] {
  const firstLines = new Map<string, number>();
  return (name, line) => {
    const key = { path: [...parent, name], line, repeats: firstLines.get(name) };
    keys.push(key);
    firstLines.set(name, key.repeats ?? line);
    return key.path;
  };
}
