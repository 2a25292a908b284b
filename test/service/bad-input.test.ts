import { createHmac } from "node:crypto";
import { expect } from "vitest";
import { passTime } from "../support/clock.js";
import { test, withoutIds } from "../support/story.js";

async function deliver(guard, body: BodyInit, secret: string | undefined, event = "pull_request") {
  const signed = typeof body === "string" && secret !== undefined;
  const headers = {
    "content-type": "application/json",
    "x-github-event": event,
    "x-github-delivery": "by-hand",
    ...(signed && { "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` }),
  };
  const response = await fetch(`${guard.url}/api/github/webhooks`, { method: "POST", headers, body, duplex: "half" });
  return response.status;
}

/** The webhook of a label that the Guard has not heard of. */
async function unsentLabel({ repo, sandbox }) {
  sandbox.webhooks.paused = true;
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.label("guard:ready");
  return JSON.stringify(sandbox.webhooks.deliveries.findLast(({ payload }) => payload.action === "labeled").payload);
}

test("a webhook that is unsigned, wrongly signed, malformed or too large changes nothing", async ({
  repo,
  guard,
  sandbox,
}) => {
  const body = await unsentLabel({ repo, sandbox });
  const secret = sandbox.env.WEBHOOK_SECRET;
  const padded = `${body}${" ".repeat(25 * 1024 * 1024)}`;

  expect(await deliver(guard, body, undefined)).toBe(401);
  expect(await deliver(guard, body, "another secret")).toBe(401);
  for (const malformed of [body.slice(0, -1), "null", "[]", "{}", body.replace(/"sha":"\w+"/g, '"sha":"--all"')]) {
    expect(await deliver(guard, malformed, secret)).toBe(400);
  }
  expect(await deliver(guard, padded, secret)).toBe(413);
  expect(await deliver(guard, new Blob([padded]).stream(), secret)).toBe(413);
  await guard.settle();
  const { db } = guard.parts.store;
  expect([await db.card.count(), await db.command.count(), await db.hint.count()]).toEqual([0, 0, 0]);

  expect(await deliver(guard, new Blob([body]).stream(), secret)).toBe(401);
  expect(await deliver(guard, '{"zen":"Hello."}', secret, "ping")).toBe(200);
  expect(await deliver(guard, body, secret)).toBe(200);
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("with no webhook secret, no webhook is accepted", async ({ repo, guard, sandbox }) => {
  const body = await unsentLabel({ repo, sandbox });
  await guard.stop();
  await guard.start({ WEBHOOK_SECRET: " " });

  for (const secret of [undefined, "", " ", "development"]) expect(await deliver(guard, body, secret)).toBe(403);
});

test("odd branch names, titles and paths stay text, and land", async ({ repo, guard }) => {
  const path = "-docs/résumé `*a*` [b](c) @admin <img>.md";
  const title = "[skip ci] **Bold** @admin <script> `x` 日本語";
  await repo.pushToMain({ [path]: "one\n" });
  const winner = await repo.openPull({ [path]: "two\n" }, { title, branch: "機能/$(id)`x`;'q'" });
  await repo.tree.startBranch("local", "main");
  await repo.tree.git("update-ref", "refs/heads/--force", await repo.tree.commit({ "dash.txt": "dash\n" }));
  const dashed = await repo.propose("--force");
  const loser = await repo.openPull({ [path]: "three\n" });

  await guard.landTogether(winner, dashed, loser);

  expect(await repo.landed()).toEqual([1, 2]);
  expect(await repo.remote("log", "-1", "--format=%B", "main^")).toMatch(
    /^Merge pull request #1 from 機能\/\$\(id\)`x`;'q'\n\n\*\*Bold\*\* @admin <script> `x` 日本語\n/,
  );
  expect(await loser.annotations()).toMatchObject([{ path }]);
  expect(withoutIds(await loser.comment())).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **text-conflict** at \`\` -docs/résumé \`*a*\` [b](c) @admin <img>.md:1 \`\`: This branch and #1 changed the same part of \`\` -docs/résumé \`*a*\` [b](c) @admin <img>.md \`\` (lines 1-5 of the merged file).

    - Cause: #1 (<commit>) \`\` **Bold** @admin <script> \`x\` 日本語 \`\`, at \`\` -docs/résumé \`*a*\` [b](c) @admin <img>.md:1 \`\`
    - Next: Run \`git fetch origin && git merge origin/main\`, resolve the conflict in \`\` -docs/résumé \`*a*\` [b](c) @admin <img>.md \`\`, commit and push.

    At line 1, the target has:
    \`\`\`
    two
    \`\`\`

    At line 1, this branch has:
    \`\`\`
    three
    \`\`\`

    Each push is judged afresh, and the request to land stands."
  `);
  expect(guard.errors()).toEqual([]);
});

test("a branch with no shared history is blocked", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await repo.tree.git("switch", "--orphan", "fresh");
  await repo.tree.startBranch(pull.branch, await repo.tree.commit({ "b.txt": "b\n" }));
  await pull.publish();

  await guard.land(pull);

  expect(await pull.verdict()).toMatchObject({
    outcome: "blocked",
    base: null,
    findings: [{ rule: "unrelated-history" }],
  });
});

test("hundreds of conflicts still fit GitHub's limits", async ({ repo, guard }) => {
  const files = (text: string) =>
    Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`${"長い名前".repeat(15)}/${index}.txt`, text]));
  const pull = await repo.openPull(files("ours\n"));
  await repo.pushToMain(files("theirs\n"));

  await guard.settle();

  expect((await pull.check()).title).toBe("Blocked: 200 problems");
  expect((await pull.verdict()).outcome).toBe("blocked");
  expect(await pull.comment()).toMatch(/\d+ more findings did not fit/);
  expect(guard.errors()).toEqual([]);
});

test("lands after its token has expired", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  passTime(3700);

  await guard.land(pull);

  expect(await repo.landed()).toEqual([1]);
  expect(guard.errors()).toEqual([]);
});
