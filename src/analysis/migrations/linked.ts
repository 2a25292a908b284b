import { posix } from "node:path";

/** An Alembic or Django migration, which names those that it follows. */
export interface LinkedMigration {
  tool: "alembic" | "django";
  path: string;
  id: string;
  parents: string[];
  /** Those that a squashed Django migration stands in for. */
  replaces: string[];
  /** Where it names its parents. */
  line: number;
}

const STRING = /["']([^"'\n]+)["']/g;
const APP_AND_NAME = /[([]\s*["'][\w.]+["']\s*,\s*["']([^"'\n]+)["']/g;

/** The folder whose migrations form one history, if this may be such a migration. */
export function historyFolderOf(path: string): string | undefined {
  if (!path.endsWith(".py") || path.endsWith("__init__.py")) return undefined;
  // Alembic's versions may be sorted into subfolders.
  const versions = /^(.*\/)?versions(?=\/)/.exec(path)?.[0];
  return versions ?? (/(migrat|alembic|revisions).*\//i.test(path) ? posix.dirname(path) : undefined);
}

/** Reads the assignments as text: a repository's code never runs here. */
export function linkedMigration(path: string, text: string): LinkedMigration | undefined {
  const source = text.replace(/("""|''')[\s\S]*?\1|#.*/g, (skipped) => skipped.replace(/[^\n]/g, ""));
  const [id] = captures(assigned(source, "revision")?.value, STRING);
  const down = assigned(source, "down_revision");
  if (id !== undefined && down) {
    return { tool: "alembic", path, id, parents: captures(down.value, STRING), replaces: [], line: down.line };
  }
  if (!/^class Migration\b/m.test(source)) return undefined;
  const dependencies = assigned(source, "[ \\t]+dependencies");
  return {
    tool: "django",
    path,
    id: posix.basename(path, ".py"),
    parents: captures(dependencies?.value, APP_AND_NAME),
    replaces: captures(assigned(source, "[ \\t]+replaces")?.value, APP_AND_NAME),
    line: dependencies?.line ?? 1,
  };
}

/** The migrations that none follows. */
export function lastMigrations(migrations: LinkedMigration[]): LinkedMigration[] {
  const squashedInto = new Map(migrations.flatMap(({ id, replaces }) => replaces.map((old) => [old, id])));
  const current = migrations.filter(({ id }) => !squashedInto.has(id));
  const followed = new Set(
    // Another Django app's `0001_initial` is not this one's.
    current.flatMap(({ id, parents }) =>
      parents.map((name) => squashedInto.get(name) ?? name).filter((name) => name !== id),
    ),
  );
  return current.filter(({ id }) => !followed.has(id));
}

/** What follows `name =` or `name: type =`, to the end of its line or of its brackets. */
function assigned(source: string, name: string): { value: string; line: number } | undefined {
  const match = new RegExp(`^${name} *(?::[^=\\n]+)?=`, "m").exec(source);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  let end = start;
  for (let depth = 0; end < source.length && (depth > 0 || source[end] !== "\n"); end++) {
    depth += Number("([".includes(source.charAt(end))) - Number(")]".includes(source.charAt(end)));
  }
  return { value: source.slice(start, end), line: source.slice(0, start).split("\n").length };
}

function captures(text: string | undefined, pattern: RegExp): string[] {
  return [...(text ?? "").matchAll(pattern)].flatMap((match) => match[1] ?? []);
}
