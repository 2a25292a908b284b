import { askBatch, END_MARK } from "./batch.js";
import type { GitDir } from "./git-dir.js";
import { GitError } from "./run.js";

interface ObjectInfo {
  oid: string;
  type: string;
  size: number;
}

export async function presentCommits(dir: GitDir, commits: string[]): Promise<string[]> {
  const headers = await readHeaders(dir, commits);
  return headers.map((header) => header.split(" ")).flatMap(([oid = "", type]) => (type === "commit" ? oid : []));
}

export async function treeOf(dir: GitDir, revision: string): Promise<string> {
  const [header = ""] = await readHeaders(dir, [`${revision}^{tree}`]);
  return parseHeader(header).oid;
}

export async function blobSizes(dir: GitDir, oids: string[]): Promise<Map<string, number>> {
  return new Map((await readHeaders(dir, oids)).map(parseHeader).map(({ oid, size }) => [oid, size]));
}

export async function readBlobs(dir: GitDir, oids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const output = await catFile(dir, "contents", [...new Set(oids)]);
  for (let offset = 0; offset < output.length; ) {
    const start = output.indexOf("\n", offset) + 1;
    const { oid, size } = parseHeader(output.toString("latin1", offset, start - 1));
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

function parseHeader(header: string): ObjectInfo {
  const [oid = "", type = "", size] = header.split(" ");
  if (size === undefined) throw GitError.of(["cat-file"], `object ${header}`);
  return { oid, type, size: Number(size) };
}
