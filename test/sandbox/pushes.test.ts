import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { ACME, collaborator, payloads, test } from "./fixture.js";

test("records creations, pushes, force pushes and deletions", async ({ sandbox, github, clone }) => {
  await clone.git("push", "origin", "main:topic");
  const sha = await clone.commit("topic", "a.txt");
  await clone.git("push", "origin", "topic");
  await clone.git("push", "--force", "origin", "main:topic");
  await clone.git("push", "origin", ":topic");

  const { data } = await github.repos.listActivities({ ...ACME, ref: "topic" });

  expect(data.map((entry) => entry.activity_type)).toEqual([
    "branch_deletion",
    "force_push",
    "push",
    "branch_creation",
  ]);
  expect(payloads(sandbox, "push").slice(1)).toMatchObject([
    { created: true, forced: false, commits: [] },
    { after: sha, forced: false, commits: [{ id: sha, message: "Write a.txt" }] },
    { before: sha, forced: true },
    { deleted: true, head_commit: null },
  ]);
});

test("credits concurrent pushes to their own pushers", async ({ sandbox, github, clone }) => {
  const writers = await Promise.all([1, 2, 3, 4].map((n) => collaborator(sandbox, `writer-${n}`, "push")));

  await Promise.all(writers.map((one) => clone.git("push", sandbox.cloneUrl("acme/app", one), `main:${one.login}`)));

  const { data } = await github.repos.listActivities(ACME);
  const credits = data.slice(0, -1).map(({ ref, actor }) => `${ref} ${actor?.login}`);
  expect(credits.sort()).toEqual(writers.map(({ login }) => `refs/heads/${login} ${login}`));
});

test("keeps every value of main in its reflog, and serves any by id", async ({ repository, clone }) => {
  const start = await clone.git("rev-parse", "main");
  const dropped = await clone.commit("main", "a.txt");
  await clone.git("push", "origin", "main");
  await clone.git("push", "--force", "origin", `${start}:main`);

  const reflog = await clone.git("-C", repository.gitDir, "reflog", "--format=%H", "main");
  await clone.git("init", "--bare", "empty.git");
  await clone.git("-C", "empty.git", "fetch", await clone.git("remote", "get-url", "origin"), dropped);

  expect(reflog.split("\n")).toEqual([start, dropped, start]);
  expect(await clone.git("-C", "empty.git", "cat-file", "-t", dropped)).toBe("commit");
});

test("takes a push that git sends in chunks, and intercepts it past the probe", async ({ sandbox, github, clone }) => {
  const sha = await clone.commit("main", "large.bin", randomBytes(3_000_000));
  const seen = sandbox.intercept(
    ({ path }) => path === "/acme/app.git/git-receive-pack",
    async (proceed) => {
      const response = await proceed();
      expect((await github.repos.getBranch({ ...ACME, branch: "main" })).data.commit.sha).toBe(sha);
      return response;
    },
  );

  await Promise.all([seen, clone.git("push", "origin", "main")]);

  await clone.git("clone", await clone.git("remote", "get-url", "origin"), "copy");
  expect(await clone.git("-C", "copy", "rev-parse", "HEAD")).toBe(sha);
});

test("speaks protocol version 2 and reads gzipped requests", async ({ sandbox, repository, clone }) => {
  const response = await fetch(`${repository.cloneUrl}/git-upload-pack`, {
    method: "POST",
    headers: {
      authorization: `Basic ${btoa(`anyone:${sandbox.admin.token}`)}`,
      "content-type": "application/x-git-upload-pack-request",
      "content-encoding": "gzip",
      "git-protocol": "version=2",
    },
    body: gzipSync("0014command=ls-refs\n0000"),
  });

  expect(await response.text()).toContain(`${await clone.git("rev-parse", "main")} refs/heads/main`);
});

test("pull refs follow the head, and cannot be pushed to", async ({ sandbox, clone }) => {
  const { sha: before } = await clone.propose("topic");
  const after = await clone.commit("topic", "b.txt");
  await clone.git("push", "origin", "topic");

  await expect(clone.git("push", "--force", "origin", "main:refs/pull/1/head")).rejects.toThrow("hidden ref");

  expect(await clone.git("ls-remote", "origin", "refs/pull/1/head")).toContain(after);
  expect(payloads(sandbox, "pull_request.synchronize")).toMatchObject([{ before, after, sender: { login: "admin" } }]);
});

test("refuses pushes that hold a path, until that is lifted", async ({ sandbox, clone }) => {
  const lift = sandbox.refusePushes("acme/app", { ref: "main", reason: "It's $refused.", holdingPath: "b c.txt" });
  await clone.commit("main", "a.txt");
  await clone.git("push", "origin", "main");
  const sha = await clone.commit("main", "b c.txt");
  await clone.git("push", "origin", "main:other");

  await expect(clone.git("push", "origin", "main")).rejects.toThrow(/It's \$refused\..*pre-receive hook declined/s);
  lift();
  await clone.git("push", "origin", "main");

  expect(await clone.git("ls-remote", "origin", "main")).toContain(sha);
});

test("a push whose reply is lost has still happened", async ({ sandbox, clone }) => {
  const sha = await clone.commit("main", "a.txt");
  const lost = sandbox.intercept(
    ({ path }) => path.endsWith("/git-receive-pack"),
    (proceed) => proceed().then(() => "disconnect" as const),
  );

  await expect(clone.git("push", "origin", "main")).rejects.toThrow();
  await lost;

  expect(sandbox.requests.at(-1)).toMatchObject({ method: "POST", status: 0, login: "admin" });
  expect(await clone.git("ls-remote", "origin", "main")).toContain(sha);
});
