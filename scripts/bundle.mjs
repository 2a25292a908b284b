// Joins the compiled command line into a few files, since Node spends much of a command's time on finding modules.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";

const OUTDIR = "dist/bundle";
/** Most commands load these, and none of them reads files of its own. */
const JOINED = "@prisma/adapter-libsql commander lru-cache markdown-it p-queue pino workerpool yaml zod".split(" ");

/** A module goes on finding files from where it was compiled to. */
function withOwnUrl({ path }) {
  const url = `new URL(${JSON.stringify(relative(OUTDIR, path))}, import.meta.url).href`;
  return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", url) };
}

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
await build({
  entryPoints: ["dist/cli/run.js"],
  outdir: OUTDIR,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  external: ["libsql", ...Object.keys(dependencies).filter((name) => !JOINED.includes(name))],
  // The CommonJS packages among them call `require` for Node's own modules.
  banner: { js: 'import Module from "node:module"; const require = Module.createRequire(import.meta.url);' },
  plugins: [{ name: "own-url", setup: ({ onLoad }) => onLoad({ filter: /\/dist\/.*\.js$/ }, withOwnUrl) }],
});
