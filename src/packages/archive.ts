import { hash } from "node:crypto";
import { posix } from "node:path";
import { createGunzip } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { isKept, isListed, type PackageFiles } from "./contents.js";

const MB = 1024 ** 2;
const STRONGEST_FIRST = ["sha512", "sha384", "sha256", "sha1"];

export interface ArchiveLimits {
  packedBytes: number;
  unpackedBytes: number;
  keptBytes: number;
  entries: number;
}

export const ARCHIVE_LIMITS: ArchiveLimits = {
  packedBytes: 128 * MB,
  unpackedBytes: 1024 * MB,
  keptBytes: 128 * MB,
  entries: 100_000,
};

/** Goes by the strongest algorithm that `integrity` names, as npm does. */
export function hasIntegrity(archive: Buffer, integrity: string): boolean {
  const hashes = integrity.split(/\s+/).map((one) => one.replace(/\?.*/, ""));
  const algorithm = STRONGEST_FIRST.find((name) => hashes.some((one) => one.startsWith(`${name}-`)));
  return algorithm !== undefined && hashes.includes(`${algorithm}-${hash(algorithm, archive, "base64")}`);
}

/** Reads what types need into memory. No name in the archive ever becomes a path on disk. */
export async function unpack(
  archive: Buffer,
  limits: ArchiveLimits,
): Promise<PackageFiles | "too-large" | "malformed"> {
  const files: PackageFiles = new Map();
  const totals = { entries: 0, inEntries: 0, unpacked: 0, kept: 0 };
  let isMalformed = false;

  function onReadEntry(entry: ReadEntry): void {
    const parts = entry.path.split(/[/\\]/);
    isMalformed ||= parts.includes("..") || parts[0] === "";
    totals.entries++;
    totals.inEntries += entry.size;
    // The first folder is the package's own, whatever its name.
    const path = posix.join(...parts.filter((part) => part !== ".").slice(1));
    const isFile = entry.type === "File" || entry.type === "OldFile" || entry.type === "ContiguousFile";
    if (isFile && isListed(path)) files.set(path, null);
    if (isFile && isKept(path, entry.size)) {
      totals.kept += entry.size;
      const chunks: Buffer[] = [];
      entry.on("data", (chunk) => chunks.push(chunk)).on("end", () => files.set(path, Buffer.concat(chunks)));
    }
    entry.resume();
  }

  const parser = new Parser({ onReadEntry, strict: true }).on("error", () => {
    isMalformed = true;
  });
  try {
    for await (const chunk of createGunzip({ chunkSize: 256 * 1024 }).end(archive)) {
      totals.unpacked += chunk.length;
      parser.write(chunk);
      if (isMalformed) return "malformed";
      const isOver = Math.max(totals.unpacked, totals.inEntries) > limits.unpackedBytes;
      if (isOver || totals.kept > limits.keptBytes || totals.entries > limits.entries) return "too-large";
    }
    parser.end();
  } catch {
    return "malformed";
  }
  return isMalformed || !files.has("package.json") ? "malformed" : files;
}
