import { expect, test } from "vitest";
import { diverge, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { lines } from "../support/work-tree.js";

const entry = ["- Add tags.", "- Add tags.\n- Add search."];
const notes = (top, older = "## 1.0.0") =>
  lines(top, "", "### Added", "", "- Add carts.", "- Add tags.", "", older, "", "- First release.", "- Add a logo.");

test.each([
  ["CHANGELOG.md", "## Unreleased", "## Unreleased\n\n## 1.1.0", 9],
  ["packages/ui/changelog.md", "## [Unreleased]", "## [1.1.0](https://example.com/1.0.0...1.1.0) - 2026-01-05", 7],
  [
    "CHANGES.rst",
    "Version 1.1.0\n-------------\n\nUnreleased",
    "Version 1.1.0\n-------------\n\nReleased 2026-01-05",
    10,
  ],
  ["HISTORY.md", "## v1.1.0", "## v1.1.0 (2026-01-05)", 7],
])("warns of an entry that a release in %s has overtaken", async (path, before, after, line) => {
  const { verdict } = await diverge({
    base: { [path]: notes(before) },
    target: { [path]: [before, after] },
    head: { [path]: entry },
  });
  expect(outlineOf(verdict)).toEqual([`warn released-section ${path}:${line} #41`]);
  expect(verdict.findings[0].message).toContain("`1.1.0`");
});

test.each([
  ["a section that is still open", "## 1.1.0 (unreleased)", entry],
  ["an addition to an older release", "## 1.1.0", ["- First release.", "- First release.\n- Add a shop."]],
  ["a corrected line", "## 1.1.0", ["Add tags", "Add labels"]],
])("passes %s", async (_, heading, edit) => {
  const { verdict } = await diverge({
    base: { "CHANGELOG.md": notes("## Unreleased") },
    target: { "CHANGELOG.md": ["## Unreleased", heading] },
    head: { "CHANGELOG.md": edit },
  });
  expect(outlineOf(verdict)).toEqual([]);
});

const manifests = (js, rust, python) => ({
  "package.json": lines("{", '  "name": "shop",', `  "version": "${js}"`, "}"),
  "core/Cargo.toml": lines("[package]", 'name = "core"', `version = "${rust}"`),
  "pyproject.toml": lines("[project]", `version = "${python}"`),
});

test("warns of a version that both sides set, until the branch raises it again", async () => {
  const { tree, verdict } = await diverge({
    base: manifests("1.0.0", "0.3.0", "2.0"),
    target: manifests("1.1.0", "0.4.0", "2.1"),
    head: manifests("1.1.0", "0.4.0", "2.0"),
  });
  const both = ["warn same-version core/Cargo.toml:3 #41", "warn same-version package.json:3 #41"];
  expect(outlineOf(verdict)).toEqual(both);

  await tree.shell("git switch task && git merge main");
  expect(outlineOf(await verdictIn(tree))).toEqual(both);
  await tree.commit(manifests("1.2.0", "0.5.0", "2.1"));
  expect(outlineOf(await verdictIn(tree))).toEqual([]);
});

test("passes two edits to a manifest that leave its version alone", async () => {
  const { verdict } = await diverge({
    base: manifests("1.0.0", "0.3.0", "2.0"),
    target: { "core/Cargo.toml": ["[package]", "# The core\n[package]"] },
    head: { "core/Cargo.toml": ['"0.3.0"', '"0.3.0"\nedition = "2021"'] },
  });
  expect(outlineOf(verdict)).toEqual([]);
});
