// Guesses from diffs alone which commits rely on which. It shares no code with the rules that it tests, and a compiler
// has the last word.
import { type GitDir, git } from "../../src/git/git-dir.js";

export type RelianceKind = "new name" | "new import" | "changed declaration" | "split commit";

/** `later` uses `name`, which `earlier` gave to the file at `path`. In a split commit the two are one. */
export interface Reliance {
  earlier: string;
  later: string;
  path: string;
  name: string;
  kind: RelianceKind;
}

interface FileDiff {
  path: string;
  added: string[];
  removed: string[];
}

type Offer = Pick<Reliance, "path" | "name" | "kind">;

const MOST_FILES_TO_SPLIT = 8;
const COMMENT = /^\s*(\/\/|\/?\*|#(?![[\w]))/;
const STRING = /"(?:[^"\\]|\\.)*"|'[^']*'/g;
const IMPORT = /^\s*(import|from \S+ import|(pub )?use) |\brequire\(|^\t"[\w./-]+"$/;
const DECLARATIONS = [
  /^\s*(?:(?:pub\S*|export|default|async|const|unsafe|public|final|abstract|static) )*(?:def|fn|func(?: \([^)]*\))?|function|struct|enum|trait|interface|type|class) (\w+)/,
  /^(?:pub\S* |export )?(?:const|static|var) (\w+)(?!.*require\()/,
  // Methods and fields, in the order of Java, JavaScript, Rust, Go and Python.
  /^\s*(?:public|protected|private|static)\b[^=(]* (\w+) ?[(=;]/,
  /^(?: {2}|\t)(?!if|for|while|switch)(\w+)\([^()]*\)(?:: [^=]+)? \{$/,
  /^\s*pub\S* (\w+):/,
  /^\t([A-Z]\w+) +[\w*[]/,
  /^\s*self\.(\w+) = /,
];

/** Pairs of commits, and commits to split, each newest first. */
export async function reliances(
  dir: GitDir,
  tip: string,
  files: string[],
): Promise<Record<"pairs" | "splits", Reliance[]>> {
  const [pairs, splits]: [Reliance[], Reliance[]] = [[], []];
  // By name, or by path and name where the name is one file's own.
  const homes = new Map<string, Set<string>>();
  const unused = new Map<string, Omit<Reliance, "later">>();
  for (const [commit, diffs] of await commitDiffs(dir, tip, files)) {
    for (const key of diffs.flatMap(newlyUsed)) {
      const origin = unused.get(key);
      if (origin && unused.delete(key)) pairs.push({ ...origin, later: commit });
    }
    for (const offer of diffs.flatMap(offered)) {
      const key = offer.kind === "new import" ? `${offer.path} ${offer.name}` : offer.name;
      const isNew = !homes.has(key);
      homes.set(key, (homes.get(key) ?? new Set<string>()).add(offer.path));
      // A name that many files declare, such as `new`, points at none of them.
      if (!isNew && (offer.kind !== "changed declaration" || homes.get(key)?.size !== 1)) continue;
      unused.set(key, { ...offer, earlier: commit });
      if (isUsedElsewhere(offer, diffs))
        splits.push({ ...offer, kind: "split commit", earlier: commit, later: commit });
    }
  }
  return { pairs: pairs.reverse(), splits: splits.reverse() };
}

function isUsedElsewhere({ path, name, kind }: Offer, diffs: FileDiff[]): boolean {
  if (kind === "new import" || diffs.length > MOST_FILES_TO_SPLIT) return false;
  const others = diffs.filter((diff) => diff.path !== path);
  const isMoved = others.some(({ removed }) => removed.flatMap(declaredBy).includes(name));
  return !isMoved && others.some(({ added }) => added.flatMap(usedBy).includes(name));
}

function newlyUsed({ path, added, removed }: FileDiff): string[] {
  const before = new Set(removed.flatMap(wordsIn));
  const words = added.flatMap(usedBy).filter((word) => !before.has(word));
  return words.flatMap((word) => [word, `${path} ${word}`]);
}

function offered({ path, added, removed }: FileDiff): Offer[] {
  const [oldLines, oldNames] = [new Set(removed.map((line) => line.trim())), new Set(removed.flatMap(declaredBy))];
  const lines = added.filter((line) => !oldLines.has(line.trim()));
  const imported = lines.filter((line) => IMPORT.test(line)).map((line) => line.replace(/ (from ['"]|=).*/, ""));
  return [
    ...lines
      .flatMap(declaredBy)
      .map((name): Offer => ({ path, name, kind: oldNames.has(name) ? "changed declaration" : "new name" })),
    ...imported.flatMap((line) => wordsIn(line).slice(-1)).map((name): Offer => ({ path, name, kind: "new import" })),
  ];
}

function declaredBy(line: string): string[] {
  return DECLARATIONS.flatMap((pattern) => pattern.exec(line)?.[1] ?? []).slice(0, 1);
}

function usedBy(line: string): string[] {
  const [declared] = declaredBy(line);
  return wordsIn(line.replace(STRING, "")).filter((word) => word !== declared);
}

function wordsIn(line: string): string[] {
  return line.match(/[A-Za-z_]\w{2,}/g) ?? [];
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
