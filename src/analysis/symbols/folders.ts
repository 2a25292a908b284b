/** "" for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** From a path's own folder up to the root. */
export function foldersAbove(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

export function within(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** Those of `paths` that share the deepest folder with `from`. */
export function nearestTo(from: string, paths: string[]): string[] {
  if (paths.length < 2) return paths;
  const inside = (folder: string) => paths.filter((path) => `${path}/`.startsWith(within(folder, "")));
  const nearestFirst = foldersAbove(from).map(inside);
  return nearestFirst.find((near) => near.length > 0) ?? paths;
}
