import { type Declaration, declarationSchema } from "../model/declarations/declaration.js";
import type { Declaration as Row } from "./generated/client.js";
import { type Db, toJson } from "./store.js";

export interface BranchKey {
  repositoryId: string;
  branch: string;
}

export interface StoredDeclaration extends Omit<Row, "content"> {
  content: Declaration;
}

export async function findDeclaration(db: Db, key: BranchKey): Promise<StoredDeclaration | undefined> {
  const row = await db.declaration.findUnique({ where: whereOf(key) });
  return row ? declarationOf(row) : undefined;
}

export async function listDeclarations(db: Db, repositoryId: string, expiredBy?: Date): Promise<StoredDeclaration[]> {
  const where = { repositoryId, expiresAt: expiredBy && { lte: expiredBy } };
  return (await db.declaration.findMany({ where, orderBy: { createdAt: "asc" } })).map(declarationOf);
}

export async function saveDeclaration(db: Db, declaration: StoredDeclaration): Promise<void> {
  const data = { ...declaration, content: toJson(declaration.content) };
  await db.declaration.upsert({ where: whereOf(declaration), create: data, update: data });
}

/** For a database of one machine, in which a branch's name is enough, whatever its target. */
export async function renewDeclarations(db: Db, branch: string, expiresAt: Date): Promise<void> {
  await db.declaration.updateMany({ where: { branch }, data: { expiresAt } });
}

export async function deleteDeclaration(db: Db, { repositoryId, branch }: BranchKey): Promise<void> {
  await db.declaration.deleteMany({ where: { repositoryId, branch } });
}

function whereOf({ repositoryId, branch }: BranchKey): { repositoryId_branch: BranchKey } {
  return { repositoryId_branch: { repositoryId, branch } };
}

function declarationOf(row: Row): StoredDeclaration {
  return { ...row, content: declarationSchema.parse(row.content) };
}
