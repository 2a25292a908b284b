// Guesses from diffs alone which commits rely on which. It shares no code with the rules that it tests, and a compiler
// has the last word.
import { type GitDir, git } from "../../src/git/git-dir.js";

export type RelianceKind = "new name" | "new import" | "changed declaration";

export interface Reliance {
  earlier: string;
  later: string;
  name: string;
  kind: RelianceKind;
}

interface FileDiff {
  path: string;
  added: string[];
  removed: string[];
}

const COMMENT = /^\s*(\/\/|\/?\*|#(?![[\w]))/;
const STRING = /"(?:[^"\\]|\\.)*"|'[^']*'/g;
// What prose seldom holds: a call, a member, camelCase or snake_case.
const NAME = /\b[A-Za-z_]\w{2,}(?=\()|(?<=[.:])[A-Za-z_]\w{2,}|\b\w*(?:[a-z][A-Z]|_[A-Za-z])\w*/g;
const IMPORT = /^\s*(import|from|(pub )?use)\b|\brequire\(|^\t"[\w./-]+"$/;
const DECLARATION =
  /\b(?:def|fn|func(?: \([^)]*\))?|function|struct|interface|type|class) (\w+)|^\s*(?:public|protected|private|static)\b[^=(]* (\w+)\(/;

/** Newest first. Each pairs a name's origin with the first later commit that uses it. */
export async function reliances(dir: GitDir, tip: string, files: string[]): Promise<Reliance[]> {
  const found: Reliance[] = [];
  const known = new Set<string>();
  // By name, or by path and name where the name is one file's own.
  const unused = new Map<string, Omit<Reliance, "later">>();
  for (const [commit, diffs] of await commitDiffs(dir, tip, files)) {
    for (const key of diffs.flatMap(newlyUsed)) {
      const origin = unused.get(key);
      if (origin && unused.delete(key)) found.push({ ...origin, later: commit });
    }
    for (const { key, name, kind } of diffs.flatMap(offered)) {
      if (kind === "changed declaration" || !known.has(key)) unused.set(key, { earlier: commit, name, kind });
      known.add(key);
    }
  }
  return found.reverse();
}

function newlyUsed({ path, added, removed }: FileDiff): string[] {
  const before = new Set(removed.flatMap(wordsIn));
  const words = added.filter((line) => !DECLARATION.test(line)).flatMap((line) => wordsIn(line.replace(STRING, "")));
  return words.filter((word) => !before.has(word)).flatMap((word) => [word, `${path} ${word}`]);
}

function offered({ path, added, removed }: FileDiff): { key: string; name: string; kind: RelianceKind }[] {
  const names = added.flatMap((line) => [...(line.replace(STRING, "").match(NAME) ?? []), ...declaredBy(line)]);
  const imports = added.filter((line) => IMPORT.test(line)).flatMap((line) => wordsIn(line).slice(-1));
  const changed = added.filter((line) => !removed.some((old) => old.trim() === line.trim())).flatMap(declaredBy);
  const before = new Set(removed.flatMap(declaredBy));
  return [
    ...names.map((name) => ({ key: name, name, kind: "new name" as const })),
    ...imports.map((name) => ({ key: `${path} ${name}`, name, kind: "new import" as const })),
    ...changed.flatMap((name) => (before.has(name) ? { key: name, name, kind: "changed declaration" as const } : [])),
  ];
}

function declaredBy(line: string): string[] {
  return DECLARATION.exec(line)?.slice(1).filter(Boolean) ?? [];
}

function wordsIn(line: string): string[] {
  return line.match(/[A-Za-z_]\w+/g) ?? [];
}

/** Oldest first, without comments. */
async function commitDiffs(dir: GitDir, tip: string, files: string[]): Promise<[string, FileDiff[]][]> {
  const order = ["--reverse", "--topo-order", "--no-merges", "--full-history"];
  const args = ["log", ...order, "--format=%x00%H", "--unified=0", tip, "--", ...files];
  const { stdout } = await git(dir, args, { env: { GIT_LITERAL_PATHSPECS: "0" } });
  const [, ...commits] = stdout.toString().split(/^\0/m);
  return commits.map((text) => {
    const [commit = "", ...diffs] = text.split(/^diff --git .* b\//m);
    return [commit.trim(), diffs.map(fileDiff)];
  });
}

function fileDiff(text: string): FileDiff {
  const [path = "", ...lines] = text.split(/\r?\n/);
  const body = lines.slice(lines.findIndex((line) => line.startsWith("@@")));
  const marked = (sign: string): string[] =>
    body.flatMap((line) => (line.startsWith(sign) && !COMMENT.test(line.slice(1)) ? line.slice(1) : []));
  return { path, added: marked("+"), removed: marked("-") };
}
