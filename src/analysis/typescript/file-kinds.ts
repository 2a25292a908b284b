// Nothing here loads the compiler: these decide whether it is needed.
import { isLockFile } from "../../packages/lock-files/names.js";

export function isTypeScript(path: string): boolean {
  return /\.([cm]?ts|tsx)$/.test(path);
}

export function isScript(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/.test(path);
}

const ASSET = /\.(css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|wasm|mp[34]|txt|html)$|\?/;

/** What a bundler loads. It has no type that could hide an error. */
export function isAsset(module: string): boolean {
  return ASSET.test(module);
}

export function isConfig(path: string): boolean {
  return /(^|\/)[jt]sconfig([.-][^/]*)?\.json$/.test(path);
}

export function isManifest(path: string): boolean {
  return /(^|\/)(package\.json|pnpm-workspace\.yaml)$/.test(path);
}

export function isInstalled(path: string): boolean {
  return /(^|\/)node_modules\//.test(path);
}

export function isSchema(path: string): boolean {
  return path.endsWith(".prisma");
}

export function isPatch(path: string): boolean {
  return /(^|\/)patches\/[^/]+\.patch$/.test(path);
}

/** Any JSON file can be imported or extended. */
export function canAffectTypes(path: string): boolean {
  return isScript(path) || path.endsWith(".json") || isSetUp(path);
}

/** It says how source is compiled, or with which packages. */
export function isSetUp(path: string): boolean {
  return isConfig(path) || isManifest(path) || isLockFile(path) || isSchema(path) || isPatch(path);
}

/** It tells generated code from code that is missing. */
export function isIgnoreFile(path: string): boolean {
  return /(^|\/)\.gitignore$/.test(path);
}
