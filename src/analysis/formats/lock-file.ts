/** A lock file's mention of an entry that it lacks. */
export interface LooseEnd {
  /** What is missing, such as `ms@2.1.2`. */
  wanted: string;
  /** The path of the key that mentions it. */
  at: string[];
  /** Text that the entry itself would hold, by which to find the landing that removed it. */
  trace: string;
}

export type Fields = Record<string, unknown>;

/** Lock files are read leniently: a part that is no mapping counts as an empty one. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function mappingsIn(value: unknown): [string, Fields][] {
  return Object.entries(fieldsOf(value)).map(([name, entry]) => [name, fieldsOf(entry)]);
}
