import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseSettings } from "../../src/model/settings-file.js";
import { withReferences } from "./references.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const tokensOf = (page: string) => new MarkdownIt().parse(read(page), {});

function linksIn(page: string): string[] {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((link) => !URL.canParse(link));
}

/** As GitHub makes them from the headings. */
function anchorsIn(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
}

test.for(["docs/cli.md", "docs/settings.md", "docs/rules.md"])("%s agrees with the code", async (page) => {
  expect(read(page)).toContain("<!-- generated: ");
  await expect(withReferences(read(page))).toMatchFileSnapshot(join(ROOT, page));
});

test.for(PAGES)("every link in %s leads to a file or a heading", (page) => {
  const broken = linksIn(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor !== undefined && !anchorsIn(file).includes(anchor));
  });

  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  expect(linksIn("README.md")).toEqual(expect.arrayContaining(PAGES.filter((page) => page.startsWith("docs"))));
});

test("every example of settings is valid", () => {
  const examples = PAGES.flatMap(tokensOf).filter(({ info, content }) => info === "yaml" && !content.startsWith("on:"));

  expect(examples.length).toBeGreaterThan(1);
  expect(examples.flatMap(({ content }) => parseSettings(content).problems)).toEqual([]);
});

test("the install page gives a reason for each permission", () => {
  const page = read("docs/install.md").toLowerCase();

  for (const [name, level] of Object.entries(parse(read("app.yml")).default_permissions))
    expect(page).toMatch(new RegExp(`${name.replaceAll("_", " ")}[^|]*\\| ${level} +\\| \\w`));
});
