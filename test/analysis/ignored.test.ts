import { expect, test } from "vitest";
import { ignoredBy } from "../../src/model/ignore-entry.js";
import { settingsSchema } from "../../src/model/settings.js";

test.for([
  [
    ["dist/**", "!dist/keep.ts"],
    ["dist/a.js", "dist/.b/c.js"],
    ["dist/keep.ts", "src/app.js"],
  ],
  [["!dist/keep.ts"], [], ["dist/keep.ts", "src/app.js"]],
  [
    ["gen", "!./gen/ours/", "gen/ours/*.map"],
    ["gen/a.js", "gen/ours/a.map"],
    ["gen/ours/a.js", "src/gen/a.js"],
  ],
  [["*.png", "**/*.{svg,gif}"], ["a.png", "a.svg", "docs/a.gif"], ["docs/a.png"]],
  [["packages/*/dist", "docs/*"], ["packages/ui/dist/a.js", "docs/old/a.md"], ["packages/ui/src/dist"]],
  [
    ["app/(marketing)/**", "app/[id]/**"],
    ["app/(marketing)/a.ts", "app/[id]/a.ts"],
    ["app/marketing/a.ts", "app/i/a.ts"],
  ],
  [["app/\\[id\\]/**", ".\\out\\gen\\**", "/vendor/"], ["app/[id]/a.ts", "out/gen/a.js", "vendor/a.go"], ["out/a.js"]],
  // A regular expression would backtrack for hours on these.
  [
    ["**/*(*).png", `${"*a".repeat(30)}*b`],
    ["docs/shot (1).png"],
    [`docs/${"long-".repeat(20)}name.md`, "a".repeat(200)],
  ],
])("%j covers what it says and no more", ([typed, covered, others]) => {
  const { ignore } = settingsSchema.parse({ ignore: typed });
  expect([...covered, ...others].filter(ignoredBy(ignore))).toEqual(covered);
});
