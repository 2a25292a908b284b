import { type OwnerDir, ownerLines } from "./owner.js";
import { remoteNames } from "./owner-remotes.js";

/**
 * How many commits of `revisions` no remote has. A single-branch clone keeps no record of what it pushes, so the
 * remotes are asked. One that does not answer counts as having none of them.
 */
export async function countUnpushed(dir: OwnerDir, revisions: string[]): Promise<number> {
  // Without `--missing`, a partial clone would fetch each head that it lacks.
  const args = ["rev-list", "--count", "--ignore-missing", "--missing=allow-any", "--stdin", ...revisions];
  const countWithout = async (heads: string[]): Promise<number> => {
    const input = heads.map((head) => `^${head}\n`).join("");
    return Number(await ownerLines(dir, [...args, "--not", "--remotes", "--"], { input }));
  };
  if ((await countWithout([])) === 0) return 0;
  const listings: string[][] = [];
  for (const remote of await remoteNames(dir)) {
    listings.push(await ownerLines(dir, ["ls-remote", "--heads", "--", remote]).catch(() => []));
  }
  return countWithout(listings.flat().map((line) => line.slice(0, line.indexOf("\t"))));
}
