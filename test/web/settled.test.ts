import { expect } from "vitest";
import { test } from "../support/story.js";
import { Visitor } from "./visitor.js";

test("a card's page and its check run say what was settled, and the path stays text", async ({ repo, guard }) => {
  const path = "<b>.json";
  await repo.pushToMain({ [path]: '{ "a": 1 }\n' });
  const pull = await repo.openPull({ [path]: ["1", '1, "b": 2'] });
  await repo.pushToMain({ [path]: ["1", '1, "c": 3'] });
  await guard.settle();

  const admin = await Visitor.signIn(guard.url, "admin");
  const { text } = await admin.get(`/repos/acme/app/cards/${(await guard.card(pull)).id}`);
  expect(text).toMatch(/Conflicts settled.*<code>&lt;b&gt;.json:1<\/code> kept both/s);
  expect((await pull.check()).summary).toContain("**Conflicts settled**\n\n- `<b>.json:1`: kept both sides' keys");
});
