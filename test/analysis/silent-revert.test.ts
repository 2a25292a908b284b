import { expect, test } from "vitest";
import { isAnnounced } from "../../src/analysis/reverts/announcements.js";
import { check } from "../../src/guard/observe/check.js";
import { diverge, verdictIn } from "../support/diverge.js";
import { commandsIn, outlineOf } from "../support/findings.js";
import { judge } from "../support/judge.js";
import { type Edits, lines, numberedLines, WorkTree } from "../support/work-tree.js";

const coupons = lines("apply the voucher", "check its expiry", "cap the discount");
const basket = numberedLines(20, "basket");
const ownWork: Edits = { "search.txt": ["search 2.", "fuzzy matching"] };

/** The branch `task` is begun, and then #7 lands: a new file and an edit. */
async function shop(taskEdits = ownWork) {
  const tree = await WorkTree.create();
  await tree.commit({ "basket.txt": basket, "search.txt": numberedLines(20, "search") }, "Open the shop");
  await tree.startBranch("task");
  await tree.commit(taskEdits, "Improve search");
  await tree.switchTo("main");
  await tree.commit(
    { "coupons.txt": coupons, "basket.txt": ["basket 9.", "total less coupons"] },
    "Support coupons (#7)",
  );
  return tree;
}

async function afterFreshStart(edits: Edits, message: string) {
  const tree = await shop();
  await tree.startBranch("task");
  await tree.commit(edits, message);
  return tree;
}

async function snapshot(tree: WorkTree, message = "Improve search") {
  await tree.switchTo("task");
  await tree.git("reset", "--soft", "main");
  await tree.commit({}, message);
}

test("finds a stale snapshot over several landings, and either next step clears it", async () => {
  const tree = await shop();
  await tree.commit({ "basket.txt": ["less coupons", "less coupons and tax"] }, "Deduct tax (#8)");
  await tree.startBranch("gifts");
  await tree.commit({ "gifts.txt": "wrap it\n" }, "Wrap gifts");
  await tree.switchTo("main");
  await tree.git("merge", "--no-ff", "gifts", "-m", "Merge pull request #9 from acme/gifts");
  await snapshot(tree);
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual(["block silent-revert basket.txt:9 #9 #8 #7"]);

  await tree.switchTo("main");
  await tree.commit({ "basket.txt": ["basket 1.", "heading\nbasket 1."] });
  expect((await verdictIn(tree)).findings).toMatchObject([{ id: verdict.findings[0]?.id, line: 10 }]);

  const [keep = "", announce = ""] = commandsIn(verdict);
  await tree.startBranch("announced", "task");
  await tree.shell(announce);
  expect((await verdictIn(tree, { head: "announced" })).findings).toEqual([]);
  await tree.switchTo("task");
  await tree.shell(keep);
  const mended = await verdictIn(tree);
  expect(mended.findings).toEqual([]);
  expect(await tree.git("diff", "--name-only", "main", mended.tree ?? "")).toBe("search.txt");
});

test("finds a snapshot that only loses a new file", async () => {
  const { tree } = await diverge({ base: { a: "1\n" }, target: { "gifts.txt": "wrap it\n" }, head: { a: "2\n" } });
  await snapshot(tree);
  expect(outlineOf(await verdictIn(tree))).toEqual(["block silent-revert UNRELATED.txt #42 #41"]);
});

const afterLine5 = (text) => ({ "a.txt": ["line 5.\n", `line 5.\n${text}\n`] });

async function squashedOver(target, head) {
  const { tree } = await diverge({ base: { "a.txt": numberedLines() }, target, head });
  await snapshot(tree, "Polish");
  return tree;
}

const withoutReflog = async (tree) => verdictIn(tree, { head: await tree.git("rev-parse", "task") });

test.for([
  ["adds one line", afterLine5("check the expiry")],
  ["adds two lines", afterLine5("check the expiry\ncap the discount")],
  ["removes one line", { "a.txt": ["line 5.\n", ""] }],
])("finds a stale squash over a landing that %s in a file that the branch edits too", async ([, target]) => {
  const tree = await squashedOver(target, { "a.txt": ["line 20.", "show the pictures"] });
  const verdict = await withoutReflog(tree);
  expect(outlineOf(verdict)).toEqual([expect.stringMatching(/^block silent-revert a.txt:\d #42 #41$/)]);
  await tree.shell(commandsIn(verdict)[0]);
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("tells a stale squash from an edit of the landed line by the branch's earlier head", async () => {
  const tree = await squashedOver(afterLine5("check the expiry"), afterLine5("show pictures"));
  await tree.shell("git checkout main -- UNRELATED.txt && git commit -m Restore");
  expect(outlineOf(await verdictIn(tree))).toEqual(["block silent-revert a.txt:6 #41"]);
  expect(outlineOf(await withoutReflog(tree))).toEqual([]);
});

test("passes a rebase that keeps the branch's side of its one conflict", async () => {
  const { tree } = await diverge({
    base: { "a.txt": numberedLines() },
    target: afterLine5("theirs"),
    head: afterLine5("ours"),
  });
  await tree.shell("git reset --hard HEAD^ && git rebase -X theirs main task");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test.for([
  ["needs a line that was just removed", ["import pad\n", ""], `import pad\n${numberedLines()}pad the total\n`],
  ["replaces the line that just landed", ["line 5.\n", "line 5.\nTODO\n"], ["TODO", "cap the discount"]],
])("passes a branch that %s", async ([, landing, edit]) => {
  const tree = await WorkTree.create();
  await tree.commit({ "a.txt": `import pad\n${numberedLines()}` });
  await tree.commit({ "a.txt": landing }, "Tidy (#7)");
  await tree.startBranch("task");
  await tree.commit({ "a.txt": edit }, "Polish");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes a branch that rewrites the one line of a file that has just landed", async () => {
  const tree = await WorkTree.create();
  await tree.commit({ "a.txt": numberedLines() });
  await tree.commit({ ".nvmrc": "iron\n" }, "Pin Node (#7)");
  await tree.startBranch("task");
  await tree.commit({ ".nvmrc": "jod\n" }, "Polish");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test.for([
  ["-s ours", "git merge -s ours main"],
  ["its own copy of the file", "git merge main; git checkout --ours basket.txt && git commit --all --no-edit"],
])("finds a merge of the target resolved with %s", async ([, command = ""]) => {
  const tree = await shop({ "basket.txt": ["basket 20.", "free returns"] });
  await tree.commit({ "basket.txt": ["basket 20.", "paid returns"] }, "Charge for returns (#8)");
  await tree.switchTo("task");
  await tree.shell(command);
  expect(outlineOf(await verdictIn(tree))).toEqual(["block silent-revert basket.txt:9 #7"]);
});

test.for<[string, Edits, Edits, string[]]>([
  ["a line", { "a.txt": ["line 5.", "theirs"] }, { "a.txt": ["line 5.", "ours"] }, []],
  ["a file that the target deleted", { "a.txt": null }, { "a.txt": ["line 5.", "ours"] }, []],
  [
    "many lines",
    { "a.txt": ["line 5.\n", numberedLines(12, "new")] },
    { "a.txt": ["line 5.", "ours"] },
    ["silent-revert"],
  ],
])("judges the choice of the branch's side in a conflict over %s", async ([, target, head, rules]) => {
  const { tree } = await diverge({ base: { "a.txt": numberedLines() }, target, head });
  await tree.switchTo("task");
  await expect(tree.git("merge", "main")).rejects.toThrow();
  await tree.git("checkout", "--ours", "a.txt");
  await tree.commit({}, "Merge main");
  expect((await verdictIn(tree)).findings.map((finding) => finding.rule)).toEqual(rules);
});

test("passes a conflict that was resolved by joining the two sides", async () => {
  const tree = await shop({ "basket.txt": ["basket 9.", "rounded sum"] });
  await tree.switchTo("task");
  await expect(tree.git("merge", "main")).rejects.toThrow();
  await tree.commit({ "basket.txt": basket.replace("basket 9.", "rounded net sum") }, "Merge main");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("finds one file written from a stale copy, and its next step clears it", async () => {
  const tree = await afterFreshStart({ "basket.txt": basket.replace("basket 2.", "show pictures") }, "Show pictures");
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual(["block silent-revert basket.txt:9 #7"]);
  await tree.shell(commandsIn(verdict)[0] ?? "");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test.for<[string, Edits]>([
  [
    "an edit of fresh lines",
    { "basket.txt": ["total less coupons", "net amount"], "coupons.txt": ["cap the", "limit any"] },
  ],
  ["the removal of a fresh file", { "coupons.txt": null, ...ownWork }],
  [
    "a move",
    {
      "coupons.txt": null,
      "basket.txt": ["total less coupons\n", ""],
      "pricing.txt": `total less coupons\n${coupons}`,
    },
  ],
  ["reformatting", { "coupons.txt": coupons.replaceAll("\n", "\r\n  ") }],
])("passes %s", async ([, edits]) => {
  expect((await verdictIn(await afterFreshStart(edits, "Tidy up"))).findings).toEqual([]);
});

test("passes a branch that was stacked on the landing and keeps its own, later version", async () => {
  const tree = await shop({ "coupons.txt": coupons.replace("cap the discount", "round it down") });
  await tree.switchTo("task");
  await tree.git("merge", "-X", "ours", "main");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes a detail of a large landing that is put back, and a regenerated snapshot", async () => {
  const tree = await shop();
  const pages = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.txt`, `page ${name}\n`]));
  await tree.commit({ "ui.snap": numberedLines(20, "old") });
  await tree.commit({ ...pages, "search.txt": ["search 5.", "wide margin"], "ui.snap": numberedLines(20, "new") });
  await tree.startBranch("task");
  await tree.commit({ "search.txt": ["wide margin", "search 5."], "ui.snap": numberedLines(20, "old") }, "Tidy up");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes a commit whose subject names the code that it puts back", async () => {
  const tree = await shop();
  await tree.commit({ "search.txt": ["search 5.", "rankByPrice()"] }, "Order results with rankByPrice (#8)");
  await tree.startBranch("task");
  await tree.commit({ "search.txt": ["rankByPrice()", "search 5."] }, "Tidy up");
  expect(outlineOf(await verdictIn(tree))).toEqual(["block silent-revert search.txt:5 #8"]);
  await tree.git("commit", "--amend", "--message", "Stop calling rankByPrice");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes fresh work that is rewritten in place", async () => {
  const tree = await shop();
  await tree.commit({ "search.txt": ["search 5.", `search 5.\n${coupons}`.trim()] }, "Find coupons (#8)");
  await tree.startBranch("task");
  await tree.commit({ "search.txt": [coupons, "one table: voucher to discount\n"] }, "Tidy up");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes the removal of a whole landing when a later one is intact", async () => {
  const { tree } = await diverge({ base: { a: "1\n" }, target: { "gifts.txt": "wrap it\n" }, head: {} });
  await tree.startBranch("task");
  await tree.commit({ "gifts.txt": null, a: "2\n" }, "Tidy up");
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("heeds a description that announces this revert, and no other", async () => {
  const tree = await shop();
  await snapshot(tree);
  const outcomeWith = async (description: string) =>
    (await check({ repo: tree.path, head: "task", target: "main" }, (question) => judge({ ...question, description })))
      .outcome;

  for (const text of [
    "Faster search\n\nReverts acme/shop#7",
    "Roll back yesterday's change",
    "Drop the coupon feature",
  ]) {
    expect(await outcomeWith(text), text).toBe("clear");
  }
  for (const text of [
    "Revert #6",
    "Remove a stray log line\n\nFollows #7",
    "Remove a stray log line",
    "Search\n\nThis does not revert #7",
    "Search\n\n## Rollback plan\nRevert this.",
  ]) {
    expect(await outcomeWith(text), text).toBe("blocked");
  }
});

test("passes git's own revert of a commit that a merge landed", async () => {
  const tree = await shop();
  await tree.git("merge", "--no-ff", "task", "-m", "Merge pull request #8 from acme/task");
  await tree.startBranch("undo");
  await tree.git("revert", "--no-edit", "task");
  expect((await verdictIn(tree, { head: "undo" })).findings).toEqual([]);
});

test("heeds ignore", async () => {
  const tree = await shop();
  await snapshot(tree);
  await tree.switchTo("main");
  await tree.commit({ ".github/integration-guard.yml": "ignore: [basket.txt, coupons.txt]\n" });
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("warns when a reverted branch comes back with only its fix, and the next step brings all of it", async () => {
  const tree = await shop();
  await tree.git("merge", "--no-ff", "task", "-m", "Merge pull request #8 from acme/task");
  await tree.switchTo("task");
  await tree.commit({ "search.txt": ["search 15.", "guard against null"] }, "Mend the crash");
  expect((await verdictIn(tree)).findings).toEqual([]);

  await tree.switchTo("main");
  await tree.git("revert", "--no-commit", "-m", "1", "HEAD");
  await tree.commit({}, "Stop the crash (#9)");
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual(["warn partial-reland search.txt #9"]);

  await tree.switchTo("task");
  await tree.shell(commandsIn(verdict).join(" && "));
  const mended = await verdictIn(tree);
  expect(mended.findings).toEqual([]);
  expect(await tree.git("show", `${mended.tree}:search.txt`)).toMatch(/fuzzy matching.*guard against null/s);
});

test("a headline that says to stop doing what a landing did announces its revert", () => {
  const landing = { commit: "a1", commits: [], title: "Copy coupons to the basket", paths: [], isLeftOut: false };
  expect(isAnnounced(["Don't copy coupons"], landing)).toBe(true);
  expect(isAnnounced(["Don't crash on an empty basket"], landing)).toBe(false);
  expect(isAnnounced(["Don't copy coupons"], { ...landing, isLeftOut: true })).toBe(false);
});

test.for([
  ["names the version that it goes back to", ["8.3.dev", "8.3.1"], {}, "Start on 8.3.dev"],
  ["only breaks a line as it was before", ["dev\nbuild", "dev build"], {}, "Format"],
  ["moves a setting to another file", ["build", "PAGE_SIZE=16 build"], { "cross.txt": "PAGE_SIZE=16\n" }, "Fix it"],
])("passes a return to old text that %s", async ([, landing, more, message]) => {
  const tree = await WorkTree.create();
  const old = { "a.txt": lines("version 8.3.dev", "build") };
  await tree.commit(old);
  await tree.commit({ "a.txt": landing }, "Prepare (#7)");
  await tree.startBranch("task");
  await tree.commit({ ...old, ...more }, message);
  expect((await verdictIn(tree)).findings).toEqual([]);
});

test("passes a merge that drops lines which the branch had too, and removed", async () => {
  const skip = afterLine5("skip the pager test, which is flaky");
  const { tree } = await diverge({ base: { "a.txt": numberedLines() }, target: skip, head: skip });
  await tree.switchTo("task");
  await tree.commit({ "a.txt": numberedLines(31) }, "Mend the race");
  await tree.shell("git merge --no-commit main && git checkout task -- a.txt && git commit --no-edit");
  expect((await verdictIn(tree)).findings).toEqual([]);
});
