import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { markdown } from "../../src/messages/markdown.js";
import { code, printable, shellWord } from "../../src/messages/text.js";
import { redact } from "../../src/model/redact.js";
import { gitIn, scratchFolder } from "../support/work-tree.js";

const parser = new MarkdownIt({ html: true });
const pieces = [
  "`",
  "``",
  "\\",
  " ",
  "\n",
  "a",
  "*",
  "_",
  "~~",
  "[x](y)",
  "![",
  "<b>",
  "&amp;",
  "@admin",
  "https://x.test",
  "'",
  "$(id)",
];
const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));

function tokensOf(message: string) {
  return parser.parseInline(markdown(message), {})[0].children;
}

test("whatever goes in through `code` comes out as that text, in one code span", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const spans = tokensOf(`Before ${code(text)} after.`).filter((token) => token.type !== "text");
      expect(spans.map(({ type, content }) => [type, content.trim()])).toEqual([
        ["code_inline", printable(text).trim()],
      ]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("any other text gives no markup, mention or link", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      for (const { type, content } of tokensOf(`Before ${text} after.`)) {
        expect(["text", "code_inline"]).toContain(type);
        if (type === "text") expect(content).not.toMatch(/@\w|https:\/\/\w/);
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test.for(["main", "it's", "$(id)`id`;x", "機能/a&b"])("a shell reads %j back as one word", async (name) => {
  const alias = `alias.say=!printf %s ${shellWord(name)}`;
  expect(await gitIn(await scratchFolder(), "-c", alias, "say")).toBe(name);
});

test("redaction removes secrets and keeps a log line JSON", () => {
  const secrets = [
    "ghs_1_eyJa.b-c.d",
    "https://user:hunter2@host/x",
    "Authorization: Basic aHVudGVyMg==",
    "-----BEGIN PRIVATE KEY-----\nhunter2\n",
  ];
  expect(JSON.parse(redact(JSON.stringify(secrets)))).toEqual([
    "[removed]",
    "https://[removed]@host/x",
    "Authorization: Basic [removed]",
    "[removed]",
  ]);
});
