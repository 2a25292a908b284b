import { askBatch, END_MARK } from "./batch.js";
import { type GitDir, git } from "./git-dir.js";
import { GitError } from "./run.js";

interface ObjectInfo {
  oid: string;
  size: number;
}

export async function presentCommits(dir: GitDir, commits: string[]): Promise<string[]> {
  const headers = await readHeaders(dir, commits);
  return headers.map((header) => header.split(" ")).flatMap(([oid = "", type]) => (type === "commit" ? oid : []));
}

export async function treeOf(dir: GitDir, revision: string): Promise<string> {
  const [header = ""] = await readHeaders(dir, [`${revision}^{tree}`]);
  return (await parseHeader(dir, header)).oid;
}

export async function blobSizes(dir: GitDir, oids: string[]): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  for (const header of await readHeaders(dir, oids)) {
    const { oid, size } = await parseHeader(dir, header);
    sizes.set(oid, size);
  }
  return sizes;
}

export async function readBlobs(dir: GitDir, oids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const output = await catFile(dir, "contents", [...new Set(oids)]);
  for (let offset = 0; offset < output.length; ) {
    const start = output.indexOf("\n", offset) + 1;
    const { oid, size } = await parseHeader(dir, output.toString("latin1", offset, start - 1));
    blobs.set(oid, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

export async function readText(dir: GitDir, oid: string): Promise<string> {
  const [blob] = (await readBlobs(dir, [oid])).values();
  return new TextDecoder().decode(blob);
}

async function readHeaders(dir: GitDir, names: string[]): Promise<string[]> {
  return (await catFile(dir, "info", names)).toString().split("\n").slice(0, -1);
}

async function catFile(dir: GitDir, command: "info" | "contents", names: string[]): Promise<Buffer> {
  if (names.length === 0) return Buffer.of();
  const input = `${names.map((name) => `${command} ${name}\n`).join("")}info ${END_MARK}\nflush\n`;
  return askBatch(dir, { args: ["cat-file", "--batch-command", "--buffer"], input, ending: `${END_MARK} missing\n` });
}

async function parseHeader(dir: GitDir, header: string): Promise<ObjectInfo> {
  const [oid = "", , size] = header.split(" ");
  if (size !== undefined) return { oid, size: Number(size) };
  // A batch calls a damaged object missing too. Only git's own words tell them apart, and have the clone rebuilt.
  const { stderr } = await git(dir, ["cat-file", "-t", "--", oid], { allowExit: [128] });
  throw GitError.of(["cat-file"], `object ${header}\n${stderr}`);
}
