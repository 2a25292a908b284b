import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";

const BLOCK_BYTES = 4096;
/** Each writer adds a byte to this file for each block, so that all of them know when to trim. */
const TALLY = "written";
const TRIM_SHARE = 0.1;
const TOUCH_AFTER_MS = 3_600_000;

export function cacheFolder({ GUARD_CACHE_DIR, XDG_CACHE_HOME } = process.env): string {
  return GUARD_CACHE_DIR?.trim() || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "integration-guard");
}

/** Values in files, shared by any number of processes. A damaged entry is a missing one, and the least used go first. */
export class DiskCache<Value> {
  constructor(
    private readonly folder: string,
    private readonly limitBytes = Number.POSITIVE_INFINITY,
  ) {}

  get(key: string): Value | undefined {
    const path = this.#pathOf(key);
    let bytes: Buffer;
    try {
      bytes = fs.readFileSync(path);
    } catch {
      return undefined;
    }
    try {
      if (bytes.readUInt32BE() !== checksumOf(key, bytes.subarray(4))) return undefined;
      touch(path);
      return deserialize(bytes.subarray(4));
    } catch {
      return undefined;
    }
  }

  /** Throws where the folder cannot be written. */
  set(key: string, value: Value): void {
    const body = serialize(value);
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32BE(checksumOf(key, body));
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, randomUUID());
    fs.writeFileSync(draft, Buffer.concat([checksum, body]));
    fs.renameSync(draft, this.#pathOf(key));

    const tally = join(this.folder, TALLY);
    fs.appendFileSync(tally, Buffer.alloc(blocksOf(body.length + 4)));
    if (fs.statSync(tally).size * BLOCK_BYTES > this.limitBytes * TRIM_SHARE) this.#trim();
  }

  /** For a value that can be made again, so that a cache which cannot be written costs time only. */
  offer(key: string, value: Value): void {
    try {
      this.set(key, value);
    } catch {}
  }

  #trim(): void {
    fs.writeFileSync(join(this.folder, TALLY), "");
    const entries = fs.readdirSync(this.folder).flatMap((name) => {
      const stats = name === TALLY ? undefined : fs.statSync(join(this.folder, name), { throwIfNoEntry: false });
      return stats ? { name, usedAt: stats.mtimeMs, size: stats.size } : [];
    });
    let room = this.limitBytes * (1 - TRIM_SHARE);
    for (const { name, size } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
      room -= blocksOf(size) * BLOCK_BYTES;
      if (room < 0) fs.rmSync(join(this.folder, name), { force: true });
    }
  }

  #pathOf(key: string): string {
    return join(this.folder, hash("sha256", key));
  }
}

function checksumOf(key: string, body: Buffer): number {
  return crc32(body, crc32(key));
}

function blocksOf(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES);
}

function touch(path: string): void {
  const now = new Date();
  try {
    if (now.getTime() - fs.statSync(path).mtimeMs > TOUCH_AFTER_MS) fs.utimesSync(path, now, now);
  } catch {
    // A cache that cannot be written can still be read.
  }
}
