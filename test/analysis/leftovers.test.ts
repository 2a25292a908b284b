import { expect, test } from "vitest";
import { diverge, verdictIn } from "../support/diverge.js";
import { commandsIn, outlineOf } from "../support/findings.js";
import { type Edits, lines, numberedLines } from "../support/work-tree.js";

const conflict = lines("<<<<<<< HEAD", "tea", "||||||| 1a2b3c4", "water", "=======", "coffee", ">>>>>>> main");
const fenced = (text: string) => `Drinks\n\n\`\`\`\n${text}\`\`\`\n`;

function editing(base: Edits, head: Edits) {
  return diverge({ base, target: { "other.txt": "Other\n" }, head });
}

test("finds a merge that was committed unresolved, and the landing that it clashed with", async () => {
  const { tree } = await diverge({
    base: { "menu.txt": numberedLines() },
    target: { "menu.txt": ["line 4.", "coffee"] },
    head: { "menu.txt": ["line 4.", "tea"] },
  });
  await tree.switchTo("task");
  await tree.shell("git merge main; git commit --all --no-edit");
  expect(outlineOf(await verdictIn(tree))).toEqual(["block conflict-marker menu.txt:4 #41"]);

  await tree.commit({ "menu.txt": numberedLines().replace("line 4.", "tea\ncoffee") });
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("finds diff3 markers, CRLF, a lone leftover, and a conflict in a code block that was there", async () => {
  const { verdict } = await editing(
    { "guide.md": fenced("water\n") },
    {
      "a.txt": conflict,
      "b.txt": `x\n${conflict}`.replaceAll("\n", "\r\n"),
      "c.txt": "tea\n>>>>>>> origin/main\n",
      "guide.md": fenced(conflict),
    },
  );
  expect(outlineOf(verdict)).toEqual(
    ["a.txt:1", "b.txt:2", "c.txt:2", "guide.md:4"].map((at) => `block conflict-marker ${at}`),
  );
});

test("passes headings, examples, binary files, and markers that were there", async () => {
  const { verdict } = await editing(
    { "old.txt": conflict, "relabelled.txt": `${numberedLines()}${conflict}` },
    {
      "title.md": lines("Recipes", "=======", ">>>>>>> a deeply quoted reply"),
      "how-to.md": fenced(conflict),
      "blob.bin": `\0\n${conflict}`,
      "old.txt": null,
      "moved.txt": conflict,
      "relabelled.txt": ["HEAD", "ours"],
    },
  );
  expect(verdict.findings).toEqual([]);
});

async function nesting(path: string, head: Edits) {
  const { tree } = await editing({ "a.txt": "a\n" }, head);
  await tree.switchTo("task");
  await tree.git("worktree", "add", "--detach", path);
  await tree.commit({});
  return { tree, verdict: await verdictIn(tree) };
}

test("finds a committed worktree, and its next step clears it", async () => {
  const { tree, verdict } = await nesting("work/it's mine", {
    ".gitmodules": lines('[submodule "lib"]', "path = lib"),
  });
  expect(outlineOf(verdict)).toEqual(["block stray-gitlink work/it's mine"]);
  await tree.shell(commandsIn(verdict).join(" && "));
  await tree.commit({ ".gitignore": "work/\n" });
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("finds one where there is no .gitmodules", async () => {
  expect(outlineOf((await nesting("copy", {})).verdict)).toEqual(["block stray-gitlink copy"]);
});

test("passes a gitlink that .gitmodules lists", async () => {
  const { verdict } = await nesting("vendor/a b", {
    ".gitmodules": '[submodule "x.y"]\r\n\tPath = "vendor/a b" ; pinned\r\n',
  });
  expect(verdict.findings).toEqual([]);
});
