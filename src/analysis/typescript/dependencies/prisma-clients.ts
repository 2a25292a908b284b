import { join, posix } from "node:path";
import { LRUCache } from "lru-cache";
import { DiskCache } from "../../../packages/disk-cache.js";
import { digest } from "../../symbols/facet.js";
import { folderOf, within } from "../../symbols/folders.js";
import { buildId } from "../../symbols/kept-on-disk.js";
import { grouped } from "../../symbols/maps.js";
import { isInstalled, isSchema } from "../file-kinds.js";
import type { Snapshot } from "../snapshot.js";
import type { Installation } from "./installation.js";
import type { GeneratorResult, Schema, SchemaError } from "./prisma-generator.js";

export const PRISMA_CLIENT = "@prisma/client";

const MOST_SCHEMAS = 20;
const CACHE_BYTES = 256 * 1024 ** 2;
/** The version of the generator that the Guard ships. */
const PRISMA_MAJOR = 7;

const generations = new LRUCache<string, GeneratorResult>({ max: 8 });

/** What `prisma generate` would write for one `generator` block. */
export interface PrismaClient {
  schemas: string[];
  fingerprint: string;
  /** By path in the tree. */
  files: Map<string, string>;
  /** It lies in `node_modules/.prisma`, and `@prisma/client` re-exports it. */
  isInPackage: boolean;
  /** False where the project has another major version of Prisma, whose client differs in details. */
  isExact: boolean;
}

export interface InvalidSchema extends SchemaError {
  /** The file with the `generator` block, and all the schema's files. */
  path: string;
  schemas: string[];
}

export interface PrismaClients {
  clients: PrismaClient[];
  failures: InvalidSchema[];
}

/** The clients that a tree's schemas stand for and that are not committed. */
export async function prismaClientsOf(snapshot: Snapshot, installation: Installation): Promise<PrismaClients> {
  const all = [...snapshot.files.keys()].filter((path) => isSchema(path) && !isInstalled(path));
  const textOf = (path: string) => snapshot.text(path) ?? "";
  const mains = all.filter((path) => /^\s*provider\s*=\s*"prisma-client(-js)?"/m.test(textOf(path)));
  const [clients, failures]: [PrismaClient[], InvalidSchema[]] = [[], []];
  for (const path of mains.slice(0, MOST_SCHEMAS)) {
    const placed = installation.providers(path, PRISMA_CLIENT)[0]?.placed;
    if (!placed || !installation.source) continue;
    const isExact = Number.parseInt(placed.locked.version, 10) === PRISMA_MAJOR;
    const around = all.filter((other) => other.startsWith(within(folderOf(path), "")));
    const schemaOf = (paths: string[]): Schema => paths.map((one) => [one, textOf(one)]);
    // A schema may be a whole folder. Only the project's config says so, and that is code.
    const candidates = (around.length > 1 ? [around, [path]] : [[path]]).map(schemaOf);
    const fingerprint = digest(JSON.stringify([buildId(), candidates, isExact]));
    const generation = await generated(fingerprint, installation.source.cacheFolder, candidates, isExact);
    if ("problem" in generation) failures.push({ ...generation, path, schemas: around });
    for (const { output, files } of "outputs" in generation ? generation.outputs : []) {
      const isInPackage = output === undefined || /node_modules\/(\.|@)prisma\/client\/?$/.test(output);
      const folder = isInPackage
        ? posix.join(placed.folder, "../../.prisma/client")
        : posix.join(folderOf(path), output);
      const placedFiles = new Map(files.map(([name, text]) => [posix.join(folder, name), text]));
      const isCommitted = [...placedFiles.keys()].some((file) => snapshot.files.has(file));
      if (!isCommitted) clients.push({ schemas: around, fingerprint, files: placedFiles, isInPackage, isExact });
    }
  }
  // Of two that would overwrite each other, nothing tells which the project ends up with.
  const byPlace = grouped(clients, ({ files }) => [...files.keys()].sort()[0]);
  return { clients: [...byPlace.values()].flatMap((rivals) => (rivals.length > 1 ? [] : rivals)), failures };
}

async function generated(
  key: string,
  folder: string,
  candidates: Schema[],
  isExact: boolean,
): Promise<GeneratorResult> {
  const onDisk = new DiskCache<GeneratorResult>(join(folder, "prisma"), CACHE_BYTES);
  let generation = generations.get(key) ?? onDisk.get(key);
  if (!generation) {
    generation = await (await import("./prisma-generator.js")).generate(candidates, isExact);
    onDisk.offer(key, generation);
  }
  generations.set(key, generation);
  return generation;
}
