// Which ignored files a tool would make again. Build output is not among them: results and reports go to such folders too.
import { basename } from "node:path";

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const CACHES = words(
  `__pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .gradle .next .nuxt .svelte-kit .astro .angular
   .docusaurus .turbo .parcel-cache .vite .dart_tool .pnpm-store .nyc_output`,
);
const NESTED_CACHES = /(^|\/)(\.husky\/_|\.yarn\/(cache|unplugged)|\.nx\/(cache|workspace-data)|vendor\/bundle)$/;
const GENERATED_FILES =
  /(^|\/)(\.DS_Store|\.(eslint|stylelint)cache|\.pnp\.(cjs|loader\.mjs)|next-env\.d\.ts|\.yarn\/install-state\.gz)$|\.tsbuildinfo$/;

const IN_VIRTUAL_ENVIRONMENT = words("bin etc include lib lib64 man share pyvenv.cfg CACHEDIR.TAG .gitignore .lock");
const BESIDE_CACHE_TAG = words(
  "CACHEDIR.TAG .gitignore .lock .rustc_info.json .rustdoc_fingerprint.json .future-incompat-report.json",
);
/** Secrets and databases, which no tool makes again wherever they lie. Packages ship too many `.pem` and `.db` files. */
const NEVER_MADE =
  /^(\.env\.(?!example|sample|template).+|.*\.env|\.envrc|\.dev\.vars|.*-keypair\.json|(.*\.sqlite3?|dev\.db)(-wal|-journal)?)$/i;
/** Each folder of installed packages, by the files in which its installers keep their state. */
const INSTALLS: Record<string, RegExp> = {
  node_modules: /^\.(package-lock\.json|modules\.yaml|yarn-(integrity|state\.yml)|pnpm-.*|package-map\.json)$/,
  vendor: /^(autoload\.php|modules\.txt)$/,
  Pods: /^Manifest\.lock$/,
};

export interface FolderEntry {
  name: string;
  isFile: boolean;
}

/** Tells which entries of a folder a tool has made. `path` starts at the worktree, and git tracks nothing under it. */
export function madeByTool(path: string, names: string[]): (entry: FolderEntry) => boolean {
  const folder = basename(path);
  if (names.includes("pyvenv.cfg")) return ({ name }) => IN_VIRTUAL_ENVIRONMENT.has(name);
  const state = Object.hasOwn(INSTALLS, folder) ? INSTALLS[folder] : undefined;
  // People also fill a `vendor` by hand.
  if (state && (folder === "node_modules" || names.some((name) => state.test(name)))) {
    return ({ name, isFile }) => !isFile || state.test(name);
  }
  if (CACHES.has(folder) || NESTED_CACHES.test(path)) return () => true;
  // Cargo's `target` is also where people send a run's output.
  if (names.includes("CACHEDIR.TAG")) return ({ name, isFile }) => !isFile || BESIDE_CACHE_TAG.has(name);
  return () => false;
}

/** `isAmongToolFiles` is what `madeByTool` said of the file, or of a folder above it. */
export function isReproducibleFile(path: string, isAmongToolFiles: boolean): boolean {
  return GENERATED_FILES.test(path) || (isAmongToolFiles && !NEVER_MADE.test(basename(path)));
}
