import { createHmac } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Account, Hub, Repository } from "../state/model.js";
import { askGit, feedGit } from "./run-git.js";

const SIGNATURE_HEADER = /^gpgsig (.*(?:\n .*)*)\n/m;

/** GitHub's own signature. It has PGP's armour, but only this sandbox can verify it. */
export function signCommit(hub: Hub, payload: string): string {
  const end = payload.indexOf("\n\n");
  return `${payload.slice(0, end)}\ngpgsig ${seal(hub, payload).replaceAll("\n", "\n ")}${payload.slice(end)}`;
}

export async function addSigningKey(hub: Hub, account: Account, key: string): Promise<void> {
  await writeFile(signersFile(hub), `${account.login} ${key}\n`, { flag: "a" });
}

export async function verification(hub: Hub, { gitDir }: Repository, sha: string) {
  const raw = await feedGit(gitDir, ["cat-file", "commit", sha], "");
  const signature = SIGNATURE_HEADER.exec(raw.slice(0, raw.indexOf("\n\n") + 1))?.[1]?.replaceAll("\n ", "\n");
  if (!signature) return { verified: false, reason: "unsigned", signature: null, payload: null, verified_at: null };
  const payload = raw.replace(SIGNATURE_HEADER, "");
  const verified = signature.includes("SSH SIGNATURE")
    ? (await askGit(gitDir, ["-c", `gpg.ssh.allowedSignersFile=${signersFile(hub)}`, "verify-commit", sha])) !==
      undefined
    : signature === seal(hub, payload);
  return { verified, reason: verified ? "valid" : "unknown_key", signature, payload, verified_at: null };
}

function seal(hub: Hub, payload: string): string {
  const digest = createHmac("sha256", hub.signingSecret).update(payload).digest("base64");
  return `-----BEGIN PGP SIGNATURE-----\n\n${digest}\n-----END PGP SIGNATURE-----`;
}

function signersFile(hub: Hub): string {
  return join(hub.folder, "allowed-signers");
}
