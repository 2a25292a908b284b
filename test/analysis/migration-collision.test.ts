import { expect, test } from "vitest";
import { diverge, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { type Edits, lines } from "../support/work-tree.js";

function adding(target: string[], head: string[]) {
  const files = (paths: string[]): Edits => Object.fromEntries(paths.map((path) => [path, `-- ${path}\n`]));
  return diverge({ base: { "README.md": "Shop\n" }, target: files(target), head: files(head) });
}

function alembic(id: string, down: string): Edits {
  const text = lines(
    '"""Step',
    "",
    'revision = "old"',
    '"""',
    `revision: str = '${id}'`,
    `down_revision: Union[str, None] = ${down}`,
  );
  return { [`db/versions/${id}_step.py`]: text };
}

function django(name: string, parents: string[], more = ""): Edits {
  const list = parents.map((parent) => `        ("shop", "${parent}"),  # (why)`);
  const text = lines(
    "class Migration(migrations.Migration):",
    "    dependencies = [",
    '        ("auth", "0001_initial"),',
    ...list,
    "    ]",
    more,
  );
  return { [`shop/migrations/${name}.py`]: text };
}

test("finds one number taken twice, in each tool's spelling", async () => {
  const pairs = [
    ["db/migrate/20260105093000_add_carts.rb", "db/migrate/20260105093000_add_tags.rb"],
    ["drizzle/0007_brave_hulk.sql", "drizzle/0007_calm_wasp.sql"],
    ["prisma/migrations/20260105093000_carts/migration.sql", "prisma/migrations/20260105093000_tags/migration.sql"],
    ["sql/V2_1__carts.sql", "sql/V2.1__tags.sql"],
    ["store/000012_carts.up.sql", "store/12_tags.down.sql"],
  ] as const;
  const { verdict } = await adding(
    pairs.map(([theirs]) => theirs),
    [...pairs.map(([, ours]) => ours), "store/12_tags.up.sql"],
  );
  expect(outlineOf(verdict)).toEqual(pairs.map(([, ours]) => `block migration-collision ${ours}:1 #41`));
});

test("passes other timestamps, other folders, one migration's two directions and files that are no migrations", async () => {
  const { verdict } = await adding(
    [
      "db/migrations/2026_01_05_093000_a.php",
      "a/migrations/3_a.sql",
      "migrations/4_a.up.sql",
      "sql/V1.1__a.sql",
      "tests/05_a.sql",
      "migrations/6_a.md",
    ],
    [
      "db/migrations/2026_01_05_101500_b.php",
      "b/migrations/3_b.sql",
      "migrations/4_a.down.sql",
      "sql/V1.10__b.sql",
      "tests/05_b.sql",
      "migrations/6_b.md",
    ],
  );
  expect(verdict.findings).toEqual([]);
});

test("offers the first number after the target's, which clears it", async () => {
  const { tree, verdict } = await adding(["migrations/009_a.sql", "migrations/010_b.sql"], ["migrations/009_c.sql"]);
  expect(verdict.findings[0]?.next).toContain("from 011 on");
  await tree.switchTo("task");
  await tree.commit({ "migrations/009_c.sql": null, "migrations/011_c.sql": "-- c\n" });
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes a shared number that was there before", async () => {
  const { verdict } = await diverge({
    base: { "migrations/1_a.sql": "a\n", "migrations/1_b.sql": "b\n" },
    target: { "migrations/1_a.sql": "a, mended\n" },
    head: { "migrations/1_b.sql": null, "migrations/1_better.sql": "b\n" },
  });
  expect(verdict.findings).toEqual([]);
});

test("finds an Alembic fork at the branch's first revision, and names the one to follow", async () => {
  const { tree, verdict } = await diverge({
    base: alembic("root", "None"),
    target: { ...alembic("t1", '"root"'), ...alembic("t2", '"t1"') },
    head: { ...alembic("zz", '"root"'), ...alembic("aa", '"zz"') },
  });
  expect(outlineOf(verdict)).toEqual(["block migration-collision db/versions/zz_step.py:6 #41"]);
  expect(verdict.findings[0]?.next).toContain("set `down_revision` in `db/versions/zz_step.py` to `t2`");

  await tree.switchTo("task");
  await tree.git("merge", "--no-edit", "main");
  await tree.commit(alembic("zz", '"t2"'));
  expect((await verdictIn(tree)).findings).toEqual([]);
});

const twoEnds = { ...alembic("root", "None"), ...alembic("left", '"root"'), ...alembic("right", '"root"') };

test("finds a successor to a revision that the target has merged", async () => {
  const { verdict } = await diverge({
    base: twoEnds,
    target: alembic("join", '(\n  "left",\n  "right",\n)'),
    head: alembic("more", '"right"'),
  });
  expect(outlineOf(verdict)).toEqual(["block migration-collision db/versions/more_step.py:6 #41"]);
});

test("passes two Alembic branches that each side continues", async () => {
  const { verdict } = await diverge({ base: twoEnds, target: alembic("l2", '"left"'), head: alembic("r2", '"right"') });
  expect(verdict.findings).toEqual([]);
});

test.for(["0002_tags", "0003_tags"])("finds a Django fork once, in %s", async (name) => {
  const { verdict } = await diverge({
    base: django("0001_initial", []),
    target: django("0002_carts", ["0001_initial"]),
    head: django(name, ["0001_initial"]),
  });
  expect(outlineOf(verdict)).toEqual([`block migration-collision shop/migrations/${name}.py:2 #41`]);
});

test("passes a Django migration that follows one which the target squashed", async () => {
  const { verdict } = await diverge({
    base: { ...django("0001_initial", []), ...django("0002_carts", ["0001_initial"]) },
    target: django("0001_squashed", [], '    replaces = [("shop", "0001_initial"), ("shop", "0002_carts")]'),
    head: django("0003_tags", ["0002_carts"]),
  });
  expect(verdict.findings).toEqual([]);
});
