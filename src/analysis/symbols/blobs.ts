import { LRUCache } from "lru-cache";
import type { GitDir } from "../../git/git-dir.js";
import { blobSizes, readBlobs } from "../../git/objects.js";
import { keptOnDisk } from "./kept-on-disk.js";
import type { Outline, Reader } from "./outline.js";

export const FILE_LIMIT_BYTES = 5 * 1024 ** 2;

// Both are measured in characters of source. An outline takes about five bytes for each.
const texts = new LRUCache<string, string>({ maxSize: 32e6, sizeCalculation: (text) => text.length + 100 });
const outlines = new LRUCache<string, Outline>({ maxSize: 24e6 });

const UTF_16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

export interface BlobAt {
  path: string;
  oid: string;
}

/** The blobs of one analysis. Git is asynchronous and compilers are not, so a text is loaded first and read later. */
export class Blobs {
  readonly #texts = new Map<string, string>();
  readonly #outlines = new Map<string, Outline>();
  readonly #oversized = new Set<string>();

  constructor(
    private readonly git: GitDir,
    private readonly reader: Reader,
  ) {}

  async load(oids: string[]): Promise<void> {
    const missing = new Set(oids.filter((oid) => !this.recall(oid)));
    for (const [oid, size] of await blobSizes(this.git, [...missing])) {
      if (size <= FILE_LIMIT_BYTES) continue;
      this.#oversized.add(oid);
      missing.delete(oid);
    }
    for (const [oid, bytes] of await readBlobs(this.git, [...missing])) {
      const text = new TextDecoder(UTF_16_MARKS[bytes.toString("hex", 0, 2)]).decode(bytes);
      texts.set(oid, text);
      this.#texts.set(oid, text);
    }
  }

  /** Loads a blob if that needs no git, and tells whether it is loaded. */
  recall(oid: string): boolean {
    const text = this.isLoaded(oid) ? undefined : texts.get(oid);
    if (text !== undefined) this.#texts.set(oid, text);
    return this.isLoaded(oid);
  }

  /** A text that git does not have. */
  add(oid: string, text: string): void {
    this.#texts.set(oid, text);
  }

  /** Another set, of the same repository, with nothing loaded. */
  emptied(): Blobs {
    return new Blobs(this.git, this.reader);
  }

  isLoaded(oid: string): boolean {
    return this.#texts.has(oid) || this.#oversized.has(oid);
  }

  isOversized(oid: string): boolean {
    return this.#oversized.has(oid);
  }

  /** Undefined for a blob that is not loaded, or is over the limit. */
  text(oid: string): string | undefined {
    return this.#texts.get(oid);
  }

  outline({ path, oid }: BlobAt): Outline | undefined {
    const text = this.text(oid);
    if (text === undefined) return undefined;
    const key = oid + this.reader.kindOf(path);
    const read = () => this.reader.read(path, text);
    // As JSON, whose parser keeps one copy of each short string.
    const stored = (): Outline => JSON.parse(keptOnDisk(key, () => JSON.stringify(read())));
    const outline = this.#outlines.get(key) ?? outlines.get(key) ?? (this.reader.isStorable?.(path) ? stored : read)();
    if (!this.#outlines.has(key)) outlines.set(key, outline, { size: text.length + 1000 });
    this.#outlines.set(key, outline);
    return outline;
  }
}
