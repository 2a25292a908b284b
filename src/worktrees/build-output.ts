// Tells a TypeScript project's compiled code from the results and reports that people also send to such folders.
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";

const OUTPUT_FOLDER = /(^|\/)(dist|build|lib|out)$/;
const SOURCE = /(?<!\.d)\.(tsx|[cm]?ts)$/;
const COMPILED = /(\.d\.[cm]?ts|\.[cm]?js)(\.map)?$/;
const FORMAT_FOLDER = /^(esm?|cjs|types)\//;
const CHUNK = /-[\w-]{8}$/;

/** The files in an ignored folder that are compiled from a tracked source beside it, with the chunks that they load. */
export async function buildOutputIn(root: string, folder: string, tracked: string[]): Promise<Set<string>> {
  if (!OUTPUT_FOLDER.test(folder)) return new Set();
  const sources = tracked
    .filter((path) => SOURCE.test(path) && `./${path}`.startsWith(`${dirname(`./${folder}`)}/`))
    .map((path) => path.replace(SOURCE, ""));
  const entries = await readdir(join(root, folder), { recursive: true, withFileTypes: true }).catch(() => []);
  const files = entries
    .filter((entry) => entry.isFile() && COMPILED.test(entry.name))
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)));
  const stemOf = (path: string) => relative(folder, path).replace(FORMAT_FOLDER, "").replace(COMPILED, "");
  const endings = new Set(sources.flatMap((path) => path.split("/").map((_, at, names) => names.slice(at).join("/"))));
  const built = new Set(files.filter((path) => endings.has(stemOf(path))));

  const chunks = new Map(
    files.filter((path) => CHUNK.test(stemOf(path))).map((path) => [path, basename(stemOf(path))]),
  );
  // The loop also visits what it adds, since one chunk may load another.
  for (const path of chunks.size > 0 ? built : []) {
    const text = await readFile(join(root, path), "utf8").catch(() => "");
    for (const [chunk, name] of chunks) if (text.includes(`/${name}.`)) built.add(chunk);
  }
  return built;
}
