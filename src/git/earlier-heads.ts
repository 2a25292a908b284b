import { gitAsOwner, type OwnerDir } from "./owner.js";

const MOST_HEADS = 200;

/** The commits that a branch has pointed to, oldest first, by its reflog. None for a name that is no branch. */
export async function headsInReflog(dir: OwnerDir, name: string): Promise<string[]> {
  async function ask(...args: string[]): Promise<string[]> {
    const { stdout } = await gitAsOwner(dir, args, { allowExit: [1, 128] });
    return stdout.toString().split("\n").filter(Boolean);
  }
  // The reflog of HEAD itself also holds every other branch that was checked out.
  const refs = name === "HEAD" ? await ask("symbolic-ref", "--quiet", name) : refsNamed(name);
  for (const ref of refs) {
    const heads = await ask("rev-list", "--walk-reflogs", `--max-count=${MOST_HEADS}`, ref, "--");
    if (heads.length > 0) return heads.toReversed();
  }
  return [];
}

function refsNamed(name: string): string[] {
  if (/^[0-9a-f]{40,}$|[~^:]|@\{|\.\./.test(name)) return [];
  return name.startsWith("refs/") ? [name] : [`refs/heads/${name}`, `refs/remotes/${name}`];
}
