import { isAbsolute, relative, sep } from "node:path";

const FOLDER_NAME_LIMIT = 60;

/** Names as the file systems of macOS and Windows compare them. */
export function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

export type Clash = "same" | "nested" | "case";

/** git stores a branch as a path, so `a` excludes `a/b` everywhere, and `A` on some teammate's machine. */
export function branchClash(a: string, b: string): Clash | undefined {
  if (a === b) return "same";
  const others = b.split("/");
  for (const [index, part] of a.split("/").entries()) {
    const other = others[index];
    if (other !== undefined && part !== other) return folded(part) === folded(other) ? "case" : undefined;
  }
  return "nested";
}

/** Different branches can give the same name. */
export function folderNameOf(branch: string): string {
  return [...branch.replace(/[^\p{L}\p{N}._-]+/gu, "-")].slice(0, FOLDER_NAME_LIMIT).join("");
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

export function withoutCredentials(url: string): string {
  return url.includes("://") ? url.replace(/(?<=:\/\/)[^/]*@/, "").replace(/[?#].*/, "") : url;
}
