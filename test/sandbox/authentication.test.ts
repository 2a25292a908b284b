import { generateKeyPairSync, type KeyLike, sign } from "node:crypto";
import { afterEach, expect, vi } from "vitest";
import { ACME, appClient, clientWith, collaborator, payloads, test } from "./fixture.js";
import type { Sandbox } from "./sandbox.js";

afterEach(() => vi.useRealTimers());

function jwt(key: KeyLike, claims: object): string {
  const parts = [{ alg: "RS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return [...parts, sign("sha256", Buffer.from(parts.join(".")), key).toString("base64url")].join(".");
}

async function installationToken(sandbox: Sandbox, request: object = {}): Promise<string> {
  const { apps } = appClient(sandbox).rest;
  const { data } = await apps.getRepoInstallation(ACME);
  return (await apps.createInstallationAccessToken({ installation_id: data.id, ...request })).data.token;
}

test("accepts only a current, short-lived JWT that the App signed", async ({ sandbox }) => {
  const now = Math.floor(Date.now() / 1000);
  const claims = { iss: sandbox.env.APP_ID, iat: now - 5, exp: now + 500 };
  const key = sandbox.env.PRIVATE_KEY;
  const tokens = [
    jwt(key, claims),
    jwt(generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey, claims),
    jwt(key, { ...claims, iss: 1 }),
    jwt(key, { ...claims, iat: now + 100 }),
    jwt(key, { ...claims, exp: now - 1 }),
    jwt(key, { ...claims, exp: now + 700 }),
    sandbox.admin.token,
  ];

  const replies = tokens.map((token) =>
    fetch(`${sandbox.apiUrl}/app`, { headers: { authorization: `Bearer ${token}` } }),
  );

  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 401, 401, 401, 401, 401, 401]);
});

test("an installation token lasts one hour by the faked clock", async ({ sandbox }) => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-01-01T00:00:00.500Z") });
  const token = await installationToken(sandbox);
  const client = clientWith(sandbox, token);
  expect(sandbox.tokens()).toEqual([token]);

  vi.setSystemTime("2030-01-01T00:59:59Z");
  expect((await client.repos.get(ACME)).headers.date).toBe("Tue, 01 Jan 2030 00:59:59 GMT");
  vi.setSystemTime("2030-01-01T01:00:00Z");
  await expect(client.repos.get(ACME)).rejects.toMatchObject({ status: 401 });
});

test("an installation sees its own repositories, with the App's permissions", async ({ sandbox, app }) => {
  await sandbox.createRepository("acme/other", { installed: false });

  const { data } = await app.rest.apps.listReposAccessibleToInstallation();

  expect(data.repositories.map(({ full_name }) => full_name)).toEqual(["acme/app"]);
  await expect(app.rest.repos.get({ ...ACME, repo: "other" })).rejects.toMatchObject({ status: 404 });
  await expect(app.rest.repos.addCollaborator({ ...ACME, username: "admin" })).rejects.toMatchObject({
    status: 403,
    response: { data: { message: "Resource not accessible by integration" } },
  });
});

test("uninstalling the last repository voids the installation's tokens", async ({ sandbox }) => {
  const client = clientWith(sandbox, await installationToken(sandbox));
  await sandbox.createRepository("acme/other");

  sandbox.uninstall("acme/app");
  await expect(client.repos.get(ACME)).rejects.toMatchObject({ status: 404 });
  sandbox.uninstall("acme/other");
  await expect(client.repos.get(ACME)).rejects.toMatchObject({ status: 401 });

  expect(payloads(sandbox, "installation").map(({ action }) => action)).toEqual(["created", "deleted"]);
  expect(payloads(sandbox, "installation_repositories").map(({ action }) => action)).toEqual(["added", "removed"]);
});

test("git asks for read access to fetch and write access to push", async ({ sandbox, repository, clone }) => {
  const reader = sandbox.cloneUrl("acme/app", await collaborator(sandbox, "reader", "pull"));
  const outsider = sandbox.cloneUrl("acme/app", sandbox.createAccount("outsider"));
  async function asApp(contents: string) {
    const token = await installationToken(sandbox, { permissions: { contents } });
    return sandbox.cloneUrl("acme/app", { ...sandbox.admin, token });
  }

  await expect(clone.git("ls-remote", repository.cloneUrl)).rejects.toThrow("could not read Username");
  await expect(clone.git("ls-remote", outsider)).rejects.toThrow("Repository not found");
  expect(await clone.git("ls-remote", reader)).toContain("refs/heads/main");
  await expect(clone.git("push", reader, "main:new")).rejects.toThrow("403");
  await expect(clone.git("push", await asApp("read"), "main:new")).rejects.toThrow("403");
  await clone.git("push", await asApp("write"), "main:new");
  expect(payloads(sandbox, "push").at(-1)?.sender.login).toBe("integration-guard[bot]");
});

test("the permission lookup folds roles, and gives bots none", async ({ sandbox, app }) => {
  await collaborator(sandbox, "triager", "triage");
  await collaborator(sandbox, "maintainer", "maintain");
  sandbox.createAccount("outsider");
  sandbox.createAccount("agent[bot]", { type: "Bot" });
  async function lookUp(username: string) {
    return (await app.rest.repos.getCollaboratorPermissionLevel({ ...ACME, username })).data.permission;
  }

  const permissions = await Promise.all(["admin", "maintainer", "triager", "outsider", "agent[bot]"].map(lookUp));

  expect(permissions).toEqual(["admin", "write", "read", "none", "none"]);
  await expect(lookUp("unknown")).rejects.toMatchObject({ status: 404 });
});

test("the admin makes accounts with plain curl-like requests", async ({ sandbox, github }) => {
  function post(path: string, body: string) {
    const headers = { authorization: `token ${sandbox.admin.token}`, "content-type": "text/plain" };
    return fetch(`${sandbox.apiUrl}/api/v3${path}`, { method: "POST", headers, body });
  }

  expect((await post("/admin/users", "{")).status).toBe(400);
  expect((await post("/admin/users", "{}")).status).toBe(422);
  expect((await post("/admin/users", '{"login":"writer"}')).status).toBe(201);
  const writer = clientWith(sandbox, (await github.request("POST /admin/users/writer/authorizations")).data.token);

  expect((await writer.users.getAuthenticated()).data.login).toBe("writer");
  await expect(writer.request("POST /admin/users/admin/authorizations")).rejects.toMatchObject({ status: 404 });
  await expect(clientWith(sandbox, "wrong").repos.get(ACME)).rejects.toMatchObject({ status: 401 });
});
