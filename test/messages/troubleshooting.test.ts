import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("every message on the troubleshooting page is one that the Guard has", () => {
  const files = readdirSync(new URL("../../src", import.meta.url), { recursive: true, encoding: "utf8" });
  const source = files
    .filter((path) => /^(messages|github|web)\/.*\.ts$/.test(path))
    .map((path) => read(`src/${path}`));
  const cells = read("docs/troubleshooting.md").match(/^\| `[^|]+/gm);
  const messages = cells.flatMap((cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, message]) => message));

  expect(messages.length).toBeGreaterThan(20);
  expect(messages.filter((message) => !source.some((text) => text.includes(message)))).toEqual([]);
});

test("the install page gives a reason for each permission, and names each event", () => {
  const { default_permissions, default_events } = parse(read("app.yml"));
  const page = read("docs/install.md").toLowerCase();

  for (const [name, level] of Object.entries(default_permissions))
    expect(page).toMatch(new RegExp(`${name.replaceAll("_", " ")}[^|]*\\| ${level} +\\| \\w`));
  for (const event of default_events) expect(page).toContain(`**${event.replaceAll("_", " ")}**`);
});
