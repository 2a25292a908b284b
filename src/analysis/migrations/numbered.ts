/** A migration whose place in the order is the number in its name. */
export interface NumberedMigration {
  path: string;
  folder: string;
  /** As its name spells it. */
  number: string;
  /** The same for `7`, `007` and Flyway's `7.0`. */
  version: string;
  /** The same for its up and its down script. */
  title: string;
}

const SCRIPT = /\.(sql|cql|surql|edgeql|rb|py|[cm]?[jt]s|go|php|cs|java|kt|exs|rs|swift|sh|xml|ya?ml|json)$/i;
// Tests, examples and chapters are numbered too, so a plain number counts only under a folder such as these.
const MIGRATION_FOLDER = /(^|[/_.-])(migrat(e|ions?)|drizzle|flyway|evolutions|changelog|schema)\//i;
const FLYWAY = /^[VU](\d+(?:[._]\d+)*)__(.*)/;
// A timestamp in parts (2024_05_01_120000), or else one run of digits.
const NUMBERED = /^[mv]?((?:19|20)\d\d(?:[-_]?\d\d){2}(?:[-_T]?\d+)*|\d+(?:\.\d+)*)(?=[-_.]|$)(.*)/i;
// Prisma, Diesel and Hasura give each migration a folder.
const IN_OWN_FOLDER = /^(migration|up|down)\.\w+$/;
const DIRECTION = /[-_.](up|down|do|undo|rollback)(?=\.|$)/i;

export function numberedMigration(path: string): NumberedMigration | undefined {
  if (!SCRIPT.test(path)) return undefined;
  const parts = path.split("/");
  const file = parts.pop() ?? "";
  const name = IN_OWN_FOLDER.test(file) ? (parts.pop() ?? "") : file.replace(SCRIPT, "");
  const folder = parts.map((part) => `${part}/`).join("");
  const isExpected = MIGRATION_FOLDER.test(folder) || /\.(up|down)\.\w+$/.test(file) || file === "migration.sql";
  const [, number, rest = ""] = FLYWAY.exec(name) ?? (isExpected ? NUMBERED.exec(name) : null) ?? [];
  if (number === undefined) return undefined;

  const digitGroups = number.split(/\D/).map(BigInt);
  const version = digitGroups.join(".").replace(/(\.0)+$/, "");
  return { path, folder, number, version, title: rest.replace(DIRECTION, "").replace(/\..*/, "") };
}

/** The number after the highest of these, spelt alike. */
export function numberAfter(migrations: NumberedMigration[]): string {
  const byVersion = new Intl.Collator("en", { numeric: true });
  const highest = migrations.toSorted((a, b) => byVersion.compare(a.version, b.version)).at(-1)?.number ?? "0";
  return highest.replace(/\d+$/, (digits) => String(BigInt(digits) + 1n).padStart(digits.length, "0"));
}
