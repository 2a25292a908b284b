import { expect } from "vitest";
import { test, withoutIds } from "../support/story.js";
import { lines } from "../support/work-tree.js";

const project = {
  "tsconfig.json": '{ "compilerOptions": { "strict": true } }\n',
  "src/users.ts": lines("export function createUser(name: string) {", "  return { name };", "}"),
};
const needsRole = { "src/users.ts": ["name: string", "name: string, role: string"] };
const caller = { "src/signup.ts": lines('import { createUser } from "./users";', "", 'createUser("guest");') };

test("of a signature change and a new caller labelled together, one lands and the other is told why not", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain(project);
  const signature = await repo.openPull(needsRole, { title: "Give users a role" });
  const call = await repo.openPull(caller);

  await guard.landTogether(signature, call);

  expect(await repo.landed()).toEqual([1]);
  expect(await call.annotations()).toMatchObject([
    { path: "src/signup.ts", start_line: 3, annotation_level: "failure" },
  ]);
  expect(withoutIds(await call.comment())).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **type-conflict** at \`src/signup.ts:3\`: #1 changed \`createUser\` (\`src/users.ts:1\`), and this branch has code that does not fit that. Merged, that gives TS2554 at \`src/signup.ts:3\`: \`Expected 2 arguments, but got 1.\` It now reads \`export function createUser(name: string, role: string)\`.

    - Cause: #1 (<commit>) \`Give users a role\`, at \`src/users.ts:1\`
    - Next: Run \`git fetch origin && git merge origin/main\`, make \`src/signup.ts:3\` fit the new \`createUser\`, commit and push.
    - If this is intended, a person with write access can comment \`/guard accept <id> <reason>\`.

    Each push is judged afresh, and the request to land stands."
  `);

  await repo.tree.git("fetch", "origin");
  await repo.tree.git("merge", "--no-edit", "origin/main");
  await call.push({ "src/signup.ts": ['"guest"', '"guest", "customer"'] });
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2]);
  expect(guard.errors()).toEqual([]);
});

test("a waiting card hears of a new caller as soon as it lands, on its own changed line", async ({ repo, guard }) => {
  await repo.pushToMain(project);
  const signature = await repo.openPull(needsRole);
  await guard.settle();
  expect((await signature.check()).conclusion).toBe("success");

  await guard.land(await repo.openPull(caller));

  expect((await signature.verdict()).findings).toMatchObject([
    { rule: "type-conflict", path: "src/signup.ts", line: 3, symbol: "createUser", causes: [{ pull: 2 }] },
  ]);
  expect(await signature.annotations()).toMatchObject([{ path: "src/users.ts", start_line: 1 }]);
});

test("a card that was blocked only by one ahead of it lands when that one is refused", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain(project);
  const signature = await repo.openPull({ ...needsRole, forbidden: "text\n" });
  const call = await repo.openPull(caller);
  sandbox.refusePushes(repo.name, { ref: "refs/heads/main", reason: "No.", holdingPath: "forbidden" });

  await guard.landTogether(signature, call);

  expect(await repo.landed()).toEqual([2]);
  expect(await call.comment()).toBeUndefined();
});

test.for(["merge", "rebase"])(
  "a %s of the target does not let an unmended conflict land",
  async (verb, { repo, guard }) => {
    await repo.pushToMain(project);
    const [signature, call] = [await repo.openPull(needsRole), await repo.openPull(caller)];
    await guard.landTogether(signature, call);

    await repo.tree.shell(`git fetch origin && git ${verb} origin/main`);
    await call.publish();
    await guard.settle();
    expect(await repo.landed()).toEqual([1]);
    expect(await call.comment()).toContain("Taking `main` in has not mended this, so make `src/signup.ts:3` fit");

    await call.push({ "src/signup.ts": ['"guest"', '"guest", "customer"'] });
    await guard.settle();
    expect(await repo.landed()).toEqual([1, 2]);
  },
);

test.for(["a pushed branch", "a closed pull request"])(
  "a rebase between %s and the pull request does not let an unmended conflict land",
  async (before, { repo, guard }) => {
    await repo.pushToMain(project);
    await repo.tree.startBranch("agent/signup", "main");
    await repo.tree.commit(caller);
    await repo.pushRef("agent/signup");
    const first = before === "a pushed branch" ? undefined : await repo.propose("agent/signup");
    await guard.settle();
    await first?.update({ state: "closed" });
    await repo.pushToMain(needsRole);
    await guard.settle();
    await repo.tree.shell("git fetch origin && git rebase origin/main agent/signup");
    await repo.pushRef("+agent/signup");
    await guard.settle();

    const call = await repo.propose("agent/signup");
    await guard.land(call);

    expect(await repo.landed()).toEqual([]);
    expect(await call.comment()).toContain("**type-conflict** at `src/signup.ts:3`");
  },
);
