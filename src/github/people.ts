import type { GitDir } from "../git/git-dir.js";
import { readText } from "../git/objects.js";
import { listFiles } from "../git/trees.js";
import { CODE_OWNERS_PATHS, ownersOfPaths } from "../model/code-owners.js";
import type { CodeOwner } from "../model/reviews.js";
import { undefinedIfHidden, undefinedIfMissing } from "./http.js";
import type { Api } from "./shapes.js";

/** Never `author_association`: being a member or a collaborator does not mean having write access. */
export async function canWrite({ octokit, repo }: Api, username: string): Promise<boolean> {
  const response = await octokit.repos.getCollaboratorPermissionLevel({ ...repo, username }).catch(undefinedIfMissing);
  return ["admin", "write"].includes(response?.data.permission ?? "none");
}

export async function readCodeOwners(api: Api, git: GitDir, tip: string, paths: string[]): Promise<CodeOwner[][]> {
  const files = await listFiles(git, tip, CODE_OWNERS_PATHS);
  const [file] = CODE_OWNERS_PATHS.flatMap((path) => files.filter((entry) => entry.path === path));
  const written = file ? ownersOfPaths(await readText(git, file.oid), paths) : [];
  const owners = new Map<string, CodeOwner>();
  for (const name of new Set(written.flat())) {
    const logins = await loginsBehind(api, name);
    // GitHub passes over a name that stands for nobody who could approve.
    if (logins?.length !== 0) owners.set(name, { name, logins });
  }
  return [...new Set(written)]
    .map((names) => names.flatMap((name) => owners.get(name) ?? []))
    .filter(({ length }) => length > 0);
}

/** Null for an e-mail address, and for a team that the App may not look into. */
async function loginsBehind(api: Api, name: string): Promise<string[] | null> {
  const { octokit, repo } = api;
  const [, login, team_slug] = /^@([\w-]+)(?:\/([\w.-]+))?$/.exec(name) ?? [];
  if (login === undefined) return null;
  if (team_slug === undefined) return (await canWrite(api, login)) ? [login] : [];
  if (login.toLowerCase() !== repo.owner.toLowerCase()) return [];
  // A 404 may hide a team as well as deny that there is one.
  const members = await octokit
    .paginate(octokit.teams.listMembersInOrg, { org: login, team_slug, per_page: 100 })
    .catch(undefinedIfHidden);
  return members?.map((member) => member.login) ?? null;
}
