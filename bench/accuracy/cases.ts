import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { git, initGitDir } from "../../src/git/git-dir.js";
import { openUserRepository, resolveCommit } from "../../src/git/user-repository.js";
import { newErrors, type Sides } from "./compiler.js";
import { type Reliance, reliances } from "./reliances.js";
import { sidesOf } from "./reverts.js";

const LIST = "cases.json";

/** A head, and a target that has reverted what the head seems to rely on. git merges the two cleanly. */
export interface Case extends Reliance, Sides {
  /** What the compiler says of the merge alone. With none, the case is harmless. */
  errors: string[];
}

export interface ConstructOptions {
  compile: string;
  files: string[];
  count: number;
  from: string;
  split?: boolean;
}

/** `folder` becomes a bare repository, in which `check <n>/head --target <n>/target` judges case n. */
export async function construct(path: string, folder: string, options: ConstructOptions): Promise<void> {
  const repository = await openUserRepository(path);
  const tip = await resolveCommit(repository, options.from);
  if (tip === undefined) throw new Error(`${options.from} names no commit in ${path}.`);
  const dir = { path: resolve(folder) };
  await mkdir(dir.path);
  await initGitDir(dir.path, repository.objectFormat);
  await writeFile(join(dir.path, "objects/info/alternates"), `${repository.objects}\n`);

  const cases: Case[] = [];
  const tried = new Set<string>();
  const { pairs, splits } = await reliances(dir, tip, options.files);
  for (const reliance of options.split ? splits : pairs) {
    const { earlier, later } = reliance;
    // No commit gives two cases, which would much resemble each other.
    const isSpent = cases.some((made) => made.earlier === earlier || made.later === later);
    if (isSpent || tried.has(earlier + later)) continue;
    tried.add(earlier + later);
    const sides = await sidesOf(dir, reliance);
    const errors = sides && (await newErrors(dir, options.compile, sides));
    if (!sides || !errors) continue;

    const number = cases.push({ ...reliance, ...sides, errors });
    const input = `create refs/heads/${number}/target ${sides.target}\ncreate refs/heads/${number}/head ${sides.head}\n`;
    await git(dir, ["update-ref", "--stdin"], { input });
    await writeFile(join(dir.path, LIST), JSON.stringify(cases, null, 2));
    console.log(`${number}  ${reliance.kind} ${reliance.name}: ${errors[0] ?? "harmless"}`);
    if (cases.filter(isConflict).length >= options.count) break;
  }
  console.log(`${cases.filter(isConflict).length} conflicts among ${cases.length} cases, from ${tried.size} tries.`);
}

export async function casesIn(folder: string): Promise<Case[]> {
  return JSON.parse(await readFile(join(folder, LIST), "utf8"));
}

export function isConflict({ errors }: Case): boolean {
  return errors.length > 0;
}
