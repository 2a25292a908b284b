import { expect, test } from "vitest";
import { linksInText } from "../../src/messages/links.js";
import { code } from "../../src/messages/text.js";
import { CiLink, EventText } from "../../src/web/views/parts.js";

test.for([
  ["https://ci.example/a(1)?b=2&c=3", '<a href="https://ci.example/a(1)?b=2&amp;c=3"><code>&lt;b&gt;</code></a>'],
  ['HTTP://ci.example/ "x', '<a href="HTTP://ci.example/%20&quot;x"><code>&lt;b&gt;</code></a>'],
  ["javascript:alert(1)", "<code>&lt;b&gt;</code>"],
  ["//ci.example", "<code>&lt;b&gt;</code>"],
  [undefined, "<code>&lt;b&gt;</code>"],
])("a check at %s is shown alike as an obstacle and as an event", ([url, html]) => {
  const check = { name: "<b>", url };
  expect(String(CiLink(check))).toBe(html);
  expect(String(EventText({ kind: "refused", why: `${linksInText([check])}.` }))).toBe(`${html}.`);
});

test("words that only look like a check and its address stay text", () => {
  const words = "`test` (https://example.com)";
  expect(String(EventText({ kind: "refused", why: code(words) }))).not.toContain("<a");
  expect(String(EventText({ kind: "accepted", why: words }))).not.toContain("<a");
});
