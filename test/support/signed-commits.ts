import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Repo } from "./repo.js";

/** From now on the clone signs its commits, with a key that the sandbox knows. Needs `ssh-keygen`. */
export async function signCommits(repo: Repo) {
  const path = join(repo.tree.path, ".git", "signing-key");
  await repo.tree.shell("ssh-keygen -q -t ed25519 -N '' -f .git/signing-key");
  await repo.as().users.createSshSigningKeyForAuthenticatedUser({ key: await readFile(`${path}.pub`, "utf8") });
  const settings = { "gpg.format": "ssh", "user.signingKey": path, "commit.gpgSign": "true" };
  for (const [name, value] of Object.entries(settings)) await repo.tree.git("config", name, value);
}
