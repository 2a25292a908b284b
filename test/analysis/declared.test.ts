import { expect, test } from "vitest";
import { declaredIn } from "../../src/analysis/question.js";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { APP, edit } from "../support/declarations.js";
import { diverge, verdictIn } from "../support/diverge.js";
import { findingsOf } from "../support/typescript.js";
import { lines } from "../support/work-tree.js";

const cart = lines("export class Cart {", "  add() { return 1; }", "", "  total() { return 2; }", "}");
const declaring = (names) => ({ declared: declaredIn({ ...NOTHING_DECLARED, ...names }) });

test("each way to name a changed dependency blocks, with its cause, until the target is merged in", async () => {
  const { tree } = await diverge({
    base: { ...APP, "src/cart.ts": cart, "config.json": "{}\n", "src/old.ts": "export const legacy = 1;\n" },
    target: {
      ...edit("connect"),
      "src/cart.ts": ["return 1", "return 3"],
      "src/users.ts": ["export function", "// Only a comment.\nexport function"],
      "src/namesake.ts": "export const disconnect = 1;\n",
      "src/old.ts": null,
      "config.json": "[]\n",
    },
    head: { "README.md": "Hello.\n" },
  });
  const changed = [
    "connect",
    "src/db.ts#connect",
    "db.connect",
    "Cart",
    "Cart.add",
    "legacy",
    "config.json",
    "src/",
    "src/*.ts",
  ];
  const unchanged = ["disconnect", "src/db.ts#disconnect", "Cart.total", "createUser", "tsconfig.json"];
  const declared = declaring({ dependencies: [...changed, ...unchanged] });

  const { findings } = await verdictIn(tree, declared);

  expect(findings.map(({ symbol }) => symbol).sort()).toEqual(changed.toSorted());
  for (const finding of findings)
    expect(finding).toMatchObject({ rule: "declared-dependency", severity: "block", causes: [{ pull: 41 }] });
  expect(findings.find(({ symbol }) => symbol === "legacy").message).toContain("removed");

  await tree.switchTo("task");
  await tree.git("merge", "--no-edit", "main");
  expect((await verdictIn(tree, declared)).outcome).toBe("clear");
});

test("a name that matches nothing is reported, and one that cannot be read is listed as unchecked", async () => {
  const { tree } = await diverge({
    base: { ...APP, "tools/sync.cpp": "int sync_all() { return 1; }\n" },
    target: { "tools/sync.cpp": ["1", "2"] },
    head: { "src/new.ts": "export const brandNew = 1;\n" },
  });
  const names = {
    files: ["src/new.ts", "lib/**"],
    symbols: ["brandNew"],
    dependencies: ["conect", "src/users.ts#connect", "sync_all"],
  };

  const verdict = await verdictIn(tree, declaring(names));

  expect(verdict.outcome).toBe("clear");
  expect(findingsOf(verdict, "unknown-name")[0].message).toContain(
    "names `lib/**`, `conect` and `src/users.ts#connect`, which",
  );
  expect(verdict.unchecked).toContainEqual({ path: "tools/sync.cpp", reason: expect.stringContaining("`sync_all`") });
});
