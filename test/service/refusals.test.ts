import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { passTime } from "../support/clock.js";
import { Repo } from "../support/repo.js";
import { guards, test } from "../support/story.js";

const REASON = "error: GH013: Repository rule violations found for refs/heads/main.";
const badGateway = async () => new Response("Bad gateway", { status: 502 });

test("splits a refused chain until the culprit is alone, and lands the rest", async ({ repo, guard, sandbox }) => {
  const pulls = [];
  for (const name of ["a", "b", "forbidden", "d", "e"]) pulls.push(await repo.openPull({ [name]: "text\n" }));
  const lift = sandbox.refusePushes(repo.name, { ref: "refs/heads/main", reason: REASON, holdingPath: "forbidden" });

  await guard.landTogether(...pulls);

  expect(await repo.landed()).toEqual([1, 2, 4, 5]);
  expect(await pulls[2].check()).toMatchObject({ conclusion: "failure", title: "Blocked: the push was refused" });
  expect(await pulls[2].comment()).toMatchInlineSnapshot(`
    "The remote refused the push to \`main\`:

    \`\`\`text
    error: GH013: Repository rule violations found for refs/heads/main.
    [remote rejected] (pre-receive hook declined)
    \`\`\`

    Next: meet that rule or let the App bypass it, then comment \`/guard retry\`. A new push is tried afresh too."
  `);

  lift();
  await guard.sweep();
  expect(await repo.landed()).toEqual([1, 2, 4, 5]);
  await pulls[2].press("retry");
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2, 4, 5, 3]);
});

test("tries a push again that failed for no stated reason", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  sandbox.intercept(guards.pushUpload, badGateway);

  await guard.land(pull);
  await guard.wait(1);

  expect(await repo.landed()).toEqual([1]);
  expect((await guard.events(pull)).map((event) => event.why)).toContainEqual(expect.stringContaining("502"));
  expect(await pull.comment()).toBeUndefined();
});

test("a card that cannot be read does not stall the rest, and says so", async ({ repo, guard, sandbox }) => {
  const unreadable = await repo.openPull({ "a.txt": "a\n" });
  const other = await repo.openPull({ "b.txt": "b\n" });
  let isBroken = false;
  const breakIt = () => {
    const isRead = guards.request("GET", /\/pulls\/1$/);
    void sandbox.intercept(
      (request) => isBroken && isRead(request),
      () => {
        breakIt();
        return badGateway();
      },
    );
  };
  breakIt();
  sandbox.intercept(guards.listing, (proceed) => {
    isBroken = true;
    return proceed();
  });

  await guard.landTogether(unreadable, other);

  expect(await repo.landed()).toEqual([2]);
  expect((await guard.events(unreadable)).map((event) => event.why)).toContainEqual(
    expect.stringContaining("Bad gateway"),
  );

  isBroken = false;
  await guard.sweep();
  expect(await repo.landed()).toEqual([2, 1]);
});

test("a repository whose push hangs does not stall another", async ({ repo, guard, sandbox, folder }) => {
  await mkdir(join(folder, "other"));
  const other = await Repo.create(sandbox, join(folder, "other"), { "a.txt": "a\n" }, { name: "acme/other" });
  const slow = await repo.openPull({ "a.txt": "a\n" });
  const quick = await other.openPull({ "b.txt": "b\n" });
  const meanwhile = sandbox.intercept(guards.pushUpload, async (proceed) => {
    await quick.label("guard:ready");
    await expect.poll(() => other.landed()).toEqual([1]);
    return proceed();
  });

  await Promise.all([guard.land(slow), meanwhile]);

  expect(await repo.landed()).toEqual([1]);
});

test("a report that hangs delays no landing, and one that fails undoes none", async ({ repo, guard, sandbox }) => {
  const meanwhile = sandbox.intercept(guards.request("POST", /check-runs$/), async () => {
    const pull = await opened;

    await pull.label("guard:ready");
    await expect.poll(async () => (await guard.card(pull)).state).toBe("done");
    return badGateway();
  });

  const opened = repo.openPull({ "a.txt": "a\n" });
  await meanwhile;
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
  expect((await (await opened).check()).title).toMatch(/^Landed as/);
});

test("a comment whose reply is lost is not posted twice", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await pull.say("<!-- integration-guard -->\nA look-alike.");
  sandbox.intercept(guards.request("POST", /comments$/), async (proceed) => {
    await proceed();
    return badGateway();
  });

  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  await guard.settle();
  await guard.sweep();

  expect(await pull.comments()).toHaveLength(1);
  expect(await pull.comment()).toContain("text-conflict");
});

test("builds its clone again after someone deletes it", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await repo.pushToMain({ "b.txt": "b\n" });
  await guard.settle();
  await rm(join(guard.dataFolder, "clones"), { recursive: true });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([1]);
  expect(guard.errors()).toEqual([]);
});

test("a remote that cannot lock its branch is a fault to show and retry later, not a race", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const lock = join(repo.gitDir, "refs/heads/main.lock");
  await writeFile(lock, "");

  await guard.land(pull);
  expect(guard.errors()).toContainEqual(expect.stringContaining("cannot lock ref"));

  await rm(lock);
  await guard.wait(60);
  expect(await repo.landed()).toEqual([1]);
});

test("asks GitHub nothing until the time that a rate limit names", async ({ repo, guard, sandbox }) => {
  const isRead = guards.request("GET", /\/pulls\/1$/);
  const limited = new Response("{}", { status: 403, headers: { "retry-after": "600" } });
  sandbox.intercept(isRead, async () => limited);
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();

  await guard.land(pull);
  expect(sandbox.requests.filter(isRead)).toHaveLength(1);
  expect(guard.errors()).toEqual([]);

  passTime(600);
  await guard.sweep();
  expect(await repo.landed()).toEqual([1]);
});
