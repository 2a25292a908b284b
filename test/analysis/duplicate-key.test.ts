import { expect, test } from "vitest";
import { diverge, verdictIn } from "../support/diverge.js";
import { commandsIn, outlineOf } from "../support/findings.js";
import { type Edits, lines } from "../support/work-tree.js";

const json = lines(
  "{",
  '  "menu": {',
  '    "open": 1,',
  '    "copy": 2,',
  '    "quit": 3',
  "  },",
  '  "help": {',
  '    "about": 4',
  "  }",
  "}",
);
const yaml = lines("web:", "  image: app", "  port: 80", "  user: www", "db:", "  image: pg");
const toml = lines("[server]", "host = 'a'", "port = 1", "", "[client]", "retries = 2");

/** Each side puts a line in front of some text. */
function inserting(path: string, base: string, ...[target, head]: [string, string][]) {
  const edit = ([line, before]: [string, string] = ["", ""]): Edits => ({ [path]: [before, `${line}\n${before}`] });
  return diverge({ base: { [path]: base }, target: edit(target), head: edit(head) });
}

function printTwice() {
  return inserting("ui.json", json, ['    "print": 8,', '    "open"'], ['    "print": 9,', '    "quit"']);
}

test("names a nested key, the branch's line and the landing that added the other", async () => {
  const { verdict, cause } = await printTwice();
  expect(outlineOf(verdict)).toEqual(["block duplicate-key ui.json:6 #41"]);
  expect(verdict.findings[0]).toMatchObject({
    message: "Merged with #41, this branch leaves `ui.json` with `menu.print` twice.",
    causes: [{ commit: cause, line: 3 }],
  });
  expect(verdict.findings[0]?.inHead?.[0]).toMatchObject({ path: "ui.json", line: 5 });
});

test("keeps its id while lines shift, and clears by its next step", async () => {
  const { tree, verdict } = await printTwice();
  await tree.commit({ "ui.json": ["{\n", '{\n  "title": 0,\n'] });
  expect((await verdictIn(tree)).findings).toMatchObject([{ id: verdict.findings[0]?.id, line: 7 }]);

  await tree.switchTo("task");
  await tree.shell(commandsIn(verdict).join(" && "));
  await tree.commit({ "ui.json": ['    "print": 9,\n', ""] });
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test.for<[string, Parameters<typeof inserting>, number]>([
  [
    "JSON with a BOM, CRLF, comments and a trailing comma",
    [
      "a.json",
      `\uFEFF// "x"\n${json.replace("4", "4, /* } */")}`.replaceAll("\n", "\r\n"),
      ['"x": 1,\r', '    "open"'],
      ['"\\u0078": 2,\r', '    "quit"'],
    ],
    7,
  ],
  [
    "a later YAML document",
    ["a.yml", `web: 1\n---\n${yaml}`, ["  env: a", "  image: app"], ['  "env": b', "  user"]],
    7,
  ],
  ["a tool's JSON settings", [".babelrc", json, ['"x": 1,', '    "open"'], ['"x": 2,', '    "quit"']], 6],
  ["a TOML key", ["a.toml", toml, ["tls = true", "host"], ["tls = false", "\n[client]"]], 5],
  ["a TOML table", ["a.toml", toml, ["[log]", "[server]"], ["[log]", "[client]"]], 6],
])("finds a repeat in %s", async ([, edits, line]) => {
  const { verdict } = await inserting(...edits);
  expect(outlineOf(verdict)).toEqual([`block duplicate-key ${edits[0]}:${line} #41`]);
  expect(verdict.findings[0]?.message).toContain("twice");
});

test.for<[string, Parameters<typeof inserting>]>([
  ["one name in two objects", ["a.json", json, ['    "x": 1,', '    "open"'], ['    "x": 2,', '    "about"']]],
  ["comment keys", ["a.json", json, ['    "//": "a",', '    "open"'], ['    "//": "b",', '    "quit"']]],
  ["a repeat that the target has", ["a.json", json, ['    "copy": 0,', '    "open"'], ['    "x": 2,', '    "about"']]],
  ["a repeat that the head has", ["a.yml", yaml, ["  x: 1", "  image: app"], ["  image: my", "  image: pg"]]],
  [
    "YAML merge keys",
    ["a.yml", `a: &a {port: 1}\nb: &b {}\n${yaml}`, ["  <<: *a", "  image: app"], ["  <<: *b", "  user"]],
  ],
  ["TOML arrays of tables", ["a.toml", toml, ["[[bin]]\nname = 'a'", "[server]"], ["[[bin]]\nname = 'b'", "[client]"]]],
])("passes %s", async ([, edits]) => {
  expect((await inserting(...edits)).verdict).toMatchObject({ findings: [], unchecked: [] });
});

test("finds syntax that only the merge breaks", async () => {
  const { verdict } = await diverge({
    base: { "ci.yml": `shared: &shared {}\n\n${yaml}` },
    target: { "ci.yml": ["&shared ", ""] },
    head: { "ci.yml": ["  image: pg", "  image: pg\n  <<: *shared"] },
  });
  expect(outlineOf(verdict)).toEqual(["block duplicate-key ci.yml:9 #41"]);
  expect(verdict.findings[0]?.message).toContain("*shared has no anchor");
});

test("lists a template as unchecked", async () => {
  const template = `{{- if .Values.on }}\n${yaml}{{- end }}\n`;
  const { verdict } = await inserting("chart.yaml", template, ["  x: 1", "  image: app"], ["  x: 2", "  user"]);
  expect(verdict).toMatchObject({ findings: [], unchecked: [{ path: "chart.yaml" }] });
});

test("lists a file over 5 MB as unchecked", async () => {
  const large = json.replace("4", `"${"x".repeat(5 * 1024 ** 2)}"`);
  const { verdict } = await inserting("a.json", large, ['    "x": 1,', '    "open"'], ['    "x": 2,', '    "quit"']);
  expect(verdict).toMatchObject({
    findings: [],
    unchecked: [{ path: "a.json", reason: expect.stringContaining("5 MB") }],
  });
});
