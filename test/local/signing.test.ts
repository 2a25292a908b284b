import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Machine, SETTINGS, writeScript } from "./fixture.js";

/** Answers as gpg does, with the name of the key for a signature. */
const SIGNER = `cat > /dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\\n%s\\n-----END PGP SIGNATURE-----\\n' "$3"`;

test.each(["merge", "squash"])("a %s is signed as a commit in the branch's worktree would be", async (strategy) => {
  const machine = await Machine.create({ [SETTINGS]: `strategy: ${strategy}\n` });
  const tree = await machine.worktree("task", { "b.txt": "b\n" });
  await machine.worktree("plain", { "c.txt": "c\n" });
  await writeScript(join(machine.primary.path, "sign"), SIGNER);
  await writeScript(join(tree.path, "sign"), "touch ran; exit 1");
  await tree.shell(`git config extensions.worktreeConfig true && git config gpg.program ./sign
    git config --worktree commit.gpgsign yes && git config --worktree user.signingkey the-agents-key`);

  await machine.land("task");
  expect(await machine.inRemote("cat-file", "commit", "main")).toMatch(/^gpgsig .*\n the-agents-key$/m);
  expect(existsSync(join(tree.path, "ran"))).toBe(false);

  expect((await machine.land("plain")).state).toBe("done");
  expect(await machine.inRemote("cat-file", "commit", "main")).not.toContain("gpgsig");
});

test("nothing lands unsigned when signing fails", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.primary.shell("git config commit.gpgsign true && git config gpg.program false");

  await expect(machine.land("task")).rejects.toThrow(/commit.gpgsign.*failed to sign/s);
  expect(await machine.landedFiles()).toEqual(["a.txt"]);
});
