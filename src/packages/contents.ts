const JSON_LIMIT_BYTES = 1024 ** 2;

/** By path in the package. Of a file that is `null`, only the name is kept. */
export type PackageFiles = Map<string, Buffer | null>;

/** The compiler tells a package that has no types from one that is missing by its JavaScript. */
export function isListed(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx|json)$/.test(path);
}

/** Declarations, the TypeScript that some packages ship in their place, manifests and shared configs. */
export function isKept(path: string, bytes: number): boolean {
  return /\.([cm]?ts|tsx)$/.test(path) || (path.endsWith(".json") && bytes <= JSON_LIMIT_BYTES);
}
