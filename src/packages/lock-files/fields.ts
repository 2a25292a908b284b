// Lock files are read leniently: a part of the wrong kind counts as missing.

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function mappingsIn(value: unknown): [string, Fields][] {
  return Object.entries(fieldsOf(value)).map(([name, entry]) => [name, fieldsOf(entry)]);
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Each name that an entry depends on, with what it says of it. */
export function dependenciesOf(entry: Fields, more: string[] = []): [string, unknown][] {
  return ["dependencies", "optionalDependencies", ...more].flatMap((group) => Object.entries(fieldsOf(entry[group])));
}

export function dependencyNames(entry: Fields): string[] {
  return dependenciesOf(entry, ["peerDependencies"]).map(([name]) => name);
}
