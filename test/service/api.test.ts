import { expect } from "vitest";
import { apiOf } from "../support/api.js";
import { passTime } from "../support/clock.js";
import { APP } from "../support/declarations.js";
import { SETTINGS, test } from "../support/story.js";

test("on every documented route, the token decides what its holder may read and write", async ({
  sandbox,
  repo,
  guard,
}) => {
  const [reader, bot] = [
    await repo.addPerson("reader", "pull"),
    sandbox.createAccount("unlisted[bot]", { type: "Bot" }),
  ];
  const stranger = sandbox.createAccount("stranger");
  await sandbox.createRepository("acme/unguarded", { installed: false });
  const { paths } = await (await fetch(`${guard.url}/api/v1/openapi.json`)).json();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [
      method.toUpperCase(),
      path.replace("/repos/{owner}/{repo}", "").replace("{card}", "1"),
    ]),
  );
  expect(routes).toEqual(
    expect.arrayContaining([
      ["GET", "/cards"],
      ["POST", "/declarations"],
      ["GET", "/settings"],
    ]),
  );
  await apiOf(guard)("POST", "/declarations", { branch: "task-1", intent: "Secret plan" });
  await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();

  for (const [method, path] of routes) {
    const statusFor = async (account, repository?) =>
      (await apiOf(guard, account, repository)(method, `${path}?branch=task-1`, method === "POST" ? {} : undefined))
        .status;
    const readOnly = method === "GET" ? 200 : 403;
    expect({
      route: `${method} ${path}`,
      nobody: await statusFor({ token: "" }),
      forger: await statusFor({ token: "ghp_made_up" }),
      stranger: await statusFor(stranger),
      elsewhere: await statusFor(sandbox.admin, "acme/unguarded"),
      reader: await statusFor(reader),
      bot: await statusFor(bot),
    }).toEqual({
      route: `${method} ${path}`,
      nobody: 401,
      forger: 401,
      stranger: 404,
      elsewhere: 404,
      reader: readOnly,
      bot: readOnly,
    });
  }

  await repo.pushToMain({ [SETTINGS]: 'agents:\n  accounts: ["unlisted[bot]"]\n' });
  await guard.settle();
  expect(await apiOf(guard, bot)("POST", "/declarations", { branch: "b", files: "a" })).toMatchObject({ status: 200 });
  expect(guard.log.join()).not.toContain(reader.token);
});

test("a declaration is its owner's alone, survives bad input, and lives ten minutes from its last heartbeat", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain(APP);
  await guard.settle();
  const [own, other] = [apiOf(guard), apiOf(guard, await repo.addPerson("other", "push"))];
  const branches = async () =>
    (await own("GET", "/declarations")).declarations.map(({ branch, intent }) => `${branch}: ${intent}`);
  await own("POST", "/declarations", {
    branch: "a/b",
    Intent: "Pool connections",
    symbols: "connect",
    files: "./src/",
  });

  expect(
    await other("POST", "/declarations", { branch: "c", intent: "Log", symbols: ["src/db.ts#connect", "conect"] }),
  ).toMatchObject({
    status: 200,
    mode: "service",
    conflicts: [{ branch: "a/b", intent: "Pool connections", symbols: ["connect"], files: ["src/db.ts"] }],
    unmatched: ["conect"],
  });
  const refusals = [
    [await other("POST", "/declarations", { branch: "a/b", intent: "Mine now" }), 403, "belongs to"],
    [await other("DELETE", "/declarations?branch=a%2Fb"), 403, "belongs to"],
    [await other("POST", "/declarations/heartbeat", { branch: "a/b" }), 403, "belongs to"],
    [await own("POST", "/declarations", { branch: "a/b", intent: "x".repeat(2001) }), 422, "limit of 2000"],
    [await own("POST", "/declarations", { branch: "a/b", file: "a.ts" }), 422, "unknown key"],
    [await own("POST", "/declarations", { branch: "a/b", files: { a: 1 } }), 422, "files"],
    [await own("POST", "/declarations", { branch: "main", intent: "x" }), 422, "is a target"],
    [await own("POST", "/declarations", { branch: "--a b", intent: "x" }), 422, "not a name"],
    [await own("POST", "/declarations", '{"branch": '), 400, "Send JSON"],
    [await own("POST", "/declarations", { branch: "a/b", intent: "x".repeat(1024 ** 2) }), 413, "1 MB"],
  ];
  for (const [reply, status, words] of refusals)
    expect(reply).toEqual({ status, error: expect.stringContaining(words) });
  expect(await branches()).toEqual(["a/b: Pool connections", "c: Log"]);

  passTime(9 * 60);
  await own("POST", "/declarations/heartbeat", { branch: "refs/heads/a/b" });
  passTime(2 * 60);
  expect(await branches()).toEqual(["a/b: Pool connections"]);
  expect((await own("GET", "/cards")).cards).toMatchObject([
    { branch: "a/b", head: null, ageSeconds: 660, overlaps: [] },
  ]);
  expect(await other("POST", "/declarations/heartbeat", { branch: "c" })).toMatchObject({ status: 404 });

  expect(await own("DELETE", "/declarations?branch=a%2Fb")).toMatchObject({ released: true });
  expect(await own("DELETE", "/declarations?branch=a%2Fb")).toMatchObject({ released: false });
  expect((await own("GET", "/cards")).cards).toEqual([]);
  expect(guard.errors()).toEqual([]);
});

test("declared work becomes a branch's card and then a pull request's, and landing releases it", async ({
  repo,
  guard,
}) => {
  const api = apiOf(guard);
  const cards = async () => {
    await guard.settle();
    return (await api("GET", "/cards")).cards;
  };
  await api("POST", "/declarations", { branch: "billing", agent: "biller", intent: "Add invoices" });
  for (const branch of ["billing", "claude/quiet", "persons-branch"]) {
    await repo.tree.startBranch(branch, "main");
    await repo.tree.commit({ [`${branch}.ts`]: "export function work() {}\n" });
    await repo.pushRef(branch);
    await guard.settle();
  }
  const pushed = await cards();
  expect(pushed).toMatchObject([
    { branch: "billing", pull: null, agent: "biller", files: ["billing.ts"], symbols: ["work"] },
    { branch: "claude/quiet", pull: null, declaration: null, files: ["claude/quiet.ts"], overlaps: [] },
  ]);

  await repo.pushRef(":refs/heads/claude/quiet");
  const pull = await repo.propose("billing");
  expect(await cards()).toMatchObject([
    { id: pushed[0].id, pull: 1, intent: "Add invoices", waitsFor: "waiting for a request to land" },
  ]);

  expect(await api("POST", "/cards/land", { branch: "billing", head: await repo.tip() })).toMatchObject({
    status: 409,
  });
  await api("POST", "/cards/land", { branch: "billing", head: pull.head });
  expect(await cards()).toMatchObject([{ id: pushed[0].id, state: "done", commit: await repo.tip() }]);
  expect((await api("GET", "/declarations")).declarations).toEqual([]);
  expect(guard.errors()).toEqual([]);
});

test("a stacked pull request can be asked to land, and one on an unguarded branch cannot", async ({ repo, guard }) => {
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch, target: parent.branch });
  await repo.pushRef("main:refs/heads/elsewhere");
  const apart = await repo.openPull({ "c.txt": "c\n" }, { target: "elsewhere" });
  await guard.settle();
  const ask = ({ branch, head }) => apiOf(guard)("POST", "/cards/land", { branch, head });

  expect(await ask(apart)).toMatchObject({ status: 422 });
  expect(await ask(child)).toMatchObject({ card: { target: "main", isRequested: true } });
  await guard.settle();
  await guard.land(parent);
  expect(await repo.landed()).toEqual([1, 2]);
});
