// Nothing here loads the compiler: these decide whether it is needed.

export function isTypeScript(path: string): boolean {
  return /\.([cm]?ts|tsx)$/.test(path);
}

export function isScript(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/.test(path);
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

/** Any JSON file can be imported or extended, but nobody does that with a lock file. */
export function canAffectTypes(path: string): boolean {
  const isLockFile = /(^|\/)(package-lock|npm-shrinkwrap)\.json$/.test(path);
  return isScript(path) || isManifest(path) || (path.endsWith(".json") && !isLockFile);
}
