import { writeFile } from "node:fs/promises";
import { expect } from "vitest";
import { locking, publishShapes, Registry, SCHEMA } from "../support/registry.js";
import { test } from "../support/story.js";
import { project } from "../support/typescript.js";

test("a card waits out an outage, and the others land meanwhile", async ({ repo, guard }) => {
  const registry = await Registry.start();
  await guard.stop();
  await guard.start(registry.env, {});
  await repo.pushToMain(project({ ...SCHEMA.base, ...locking(...publishShapes(registry)) }));
  registry.isDown = true;
  const [typed, plain] = [await repo.openPull(SCHEMA.head), await repo.openPull({ "a.txt": "a\n" })];

  await guard.landTogether(typed, plain);
  expect(await repo.landed()).toEqual([2]);
  const waiting = await typed.check();
  expect(waiting.conclusion).toBeNull();
  expect(JSON.stringify(waiting)).toContain("could not be fetched from the package registry");

  registry.isDown = false;
  await guard.sweep();
  await expect.poll(() => guard.sweep().then(() => repo.landed())).toEqual([2, 1]);
  await guard.settle();
  expect(await typed.check()).toMatchObject({ id: waiting.id, conclusion: "success" });
});

test("credentials serve a listed installation, and not a fork's own lock entries", async ({ repo, guard }) => {
  const registry = await Registry.start();
  await writeFile(registry.env.npm_config_userconfig, registry.login("secret"));
  const shapes = publishShapes(registry, { token: "secret" });
  const hidden = registry.publish("hidden@1.0.0", { "index.d.ts": "export const code: 1234;" }, { token: "secret" });
  const reveal = {
    ...locking(...shapes, hidden),
    "reveal.ts": 'import { code } from "hidden";\nexport const a: 0 = code;\n',
  };
  const { access } = await guard.parts.store.db.repository.findFirstOrThrow();
  await guard.stop();
  await guard.start({ ...registry.env, GUARD_REGISTRY_INSTALLATIONS: `1, ${access}` }, {});
  await repo.pushToMain(project({ ...SCHEMA.base, ...locking(...shapes) }));

  const own = await repo.openPull(reveal);
  const fork = await repo.openPull(
    { ...reveal, ...SCHEMA.target, ...SCHEMA.head },
    { fork: true, by: await repo.addPerson("outsider", "pull") },
  );
  await guard.settle();

  expect(JSON.stringify(await own.verdict())).toContain("Type '1234'");
  const { findings, unchecked } = await fork.verdict();
  expect(findings.filter(({ rule }) => rule === "type-error")).toMatchObject([{ path: "receipt.ts" }]);
  expect(unchecked).toMatchObject([{ reason: expect.stringMatching(/`hidden@1.0.0`.*credentials/) }]);
});
