// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflows write their expressions so
import fc from "fast-check";
import { expect, test } from "vitest";
import { jobSetsOf, jobsStartedBy, missingJobs, usualChecks } from "../../src/model/ci/expected.js";
import { selectorOf } from "../../src/model/ci/filter-patterns.js";
import { isStartedBy, parseWorkflow } from "../../src/model/ci/workflow.js";

const PULL = { name: "pull_request", branch: "main", paths: ["src/a.ts"] } as const;
const PUSH = { name: "push", branch: "agent/task", paths: ["src/a.ts"] } as const;
const workflow = (text: string, path = "ci.yml") => parseWorkflow(path, text);
const checks = (...names: string[]) => names.map((name) => ({ name, state: "passed", source: "run" }));
const labels = (jobs) => jobs.map(({ label }) => label);

test.for([
  ["*", "src/a.ts", false],
  ["**", "src/a.ts", true],
  ["*.jsx?", "page.js", true],
  ["*.jsx?", "page.jsxx", false],
  ["**.js", "src/deep/a.js", true],
  ["docs/*", "docs/deep/a.md", false],
  ["docs/**/*.md", "docs/a.md", true],
  ["docs/**/*.md", "docs/deep/er/a.md", true],
  ["**/README.md", "README.md", true],
  ["**/README.md", "NOT-README.md", false],
  ["**/a/**/b", "a/x/b", true],
  ["v[12].[0-9]+", "v2.10", true],
  ["v[12].[0-9]+", "v3.1", false],
  ["app/(shop)/**", "app/(shop)/page.tsx", true],
  ["c\\+\\+/**", "c++/a.cc", true],
  [`${"*a".repeat(30)}b`, "a".repeat(200), false],
])("the filter %s selects %s: %s", ([pattern, name, isSelected]) => {
  expect(selectorOf([pattern])(name)).toBe(isSelected);
});

test("a filter agrees with the regular expression that it stands for", () => {
  const tokens = {
    a: "a",
    b: "b",
    "/": "/",
    "a?": "a?",
    "b+": "b+",
    "*a": "[^/]*a",
    "**b": ".*b",
    "[a-b]": "[ab]",
    "/**/": "/(.*/)?",
  };
  const names = fc.string({ unit: fc.constantFrom("a", "b", "/"), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...Object.keys(tokens)), { maxLength: 4 }), names, (parts, name) => {
      const expression = new RegExp(`^${parts.map((part) => tokens[part]).join("")}$`);
      expect(selectorOf([parts.join("")])(name)).toBe(expression.test(name));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.for([
  ["on: pull_request", true, false],
  ["on: [push, workflow_dispatch]", false, true],
  ["on: {pull_request: {branches: [main]}, push: {branches: main}}", true, false],
  ["on: {pull_request: {branches-ignore: [main]}, push: {branches: ['**', '!agent/**']}}", false, false],
  ["on: {push: {tags: ['v*']}}", false, false],
  ["on: {push: {tags: ['v*'], branches: ['agent/*']}}", false, true],
  ["on: {pull_request: {paths: ['docs/**']}, push: {paths-ignore: ['docs/**']}}", false, true],
  ["on: {pull_request: {paths: ['src/**', '!**.ts']}, push: {paths-ignore: ['src/**']}}", false, false],
  ["on: {pull_request: {types: [closed]}}", false, false],
  ["on: {pull_request: {types: [opened, synchronize, ready_for_review]}}", true, false],
  ["on: {schedule: [cron: '0 0 * * *'], workflow_call: null}", false, false],
  ["'on':\r\n\r\n  pull_request:\r\n", true, false],
  ["# on: pull_request", false, false],
  ["on: [pull_request", true, true],
])("%j starts on a pull request: %s, and on its push: %s", ([text, onPull, onPush]) => {
  expect([PULL, PUSH].map((event) => isStartedBy(workflow(text), event))).toEqual([onPull, onPush]);
});

test.for([
  ["test: {}, lint: {name: Style}", ["preview", "STYLE"], ["test"]],
  ["build: {}, test: {needs: build}", ["build"], ["test"]],
  ["test: {strategy: {matrix: {node: [20, 22], os: [a]}}}", ["test (20, a)"], ["test"]],
  ["test: {strategy: {matrix: {node: [20, 22], os: [a]}}}", ["test (20, a)", "test (22, a)"], []],
  ["test: {strategy: {matrix: {node: [20, 22], exclude: [node: 22]}}}", ["test (20)"], []],
  ["test: {strategy: {matrix: '${{ fromJSON(needs.plan.outputs.all) }}'}}", ["test (web)"], []],
  ["test: {name: 'Node ${{ matrix.v }}', strategy: {matrix: {v: [20, 22], os: [a, b]}}}", ["Node 20"], ["Node …"]],
  ["test: {name: 'Node ${{ matrix.v }}', strategy: {matrix: {v: [20, 22], os: [a, b]}}}", ["Node 20", "Node 22"], []],
  ["test: {name: '${{ matrix.name }}'}", ["preview"], ["test"]],
  ["ci: {uses: ./.github/workflows/shared.yml}", ["ci / test"], []],
  ["test: {}, deploy: {if: \"github.ref == 'refs/heads/main'\"}, tell: {needs: deploy}", ["test"], []],
  ["test: {if: \"github.event_name != 'push'\"}", ["preview"], ["test"]],
  ["lint: {}, test: {if: \"github.event_name == 'pull_request'\"}", ["lint"], ["test"]],
  ["lint: {}, test: {if: \"github.event_name == 'push' || !github.event.pull_request.draft\"}", ["lint"], ["test"]],
  ["test: {}, publish: {if: \"success() && github.event_name == 'push'\"}", ["test"], []],
  ["test: {}", ["test-preview", "test (20)"], ["test"]],
])("of the jobs {%s}, with %j reported, %j are missing", ([jobs, reported, missing]) => {
  const started = jobsStartedBy([workflow(`on: pull_request\njobs: {${jobs}}`)], [PULL]);
  expect(labels(missingJobs([started], checks(...reported)))).toEqual(missing);
});

const withJobs = (jobs: string, path?: string) => workflow(`on: pull_request\njobs: {${jobs}}`, path);
const [old, renamed, added] = [withJobs("test: {}"), withJobs("unit: {}"), withJobs("lint: {}", "lint.yml")];

test.for([
  ["the target renamed the job after CI ran", { head: [old], tip: [renamed], merged: [renamed] }, ["test"], []],
  ["the target renamed it before", { head: [old], tip: [renamed], merged: [renamed] }, ["unit"], []],
  ["the target gained a workflow since", { head: [old], tip: [old, added], merged: [old, added] }, ["test"], []],
  ["the target gained its first", { head: [], tip: [old], merged: [old] }, [], ["test"]],
  ["the target dropped its last", { head: [old], tip: [], merged: [] }, [], []],
  ["the branch renames the job", { head: [renamed], tip: [old], merged: [renamed] }, ["unit"], []],
  ["the branch deletes one of two", { head: [old], tip: [old, added], merged: [old] }, ["test"], []],
  ["the branch deletes all", { head: [], tip: [old], merged: [] }, ["preview"], ["test"]],
])("where %s", ([, versions, reported, missing]) => {
  expect(labels(missingJobs(jobSetsOf(versions, [PULL]), checks(...reported)))).toEqual(missing);
});

test("a check is usual if most landed heads had it, and if no workflow accounts for it", () => {
  const landed = [checks("build", "docs", "test"), checks("build", "scan", "test"), checks("scan", "test")];
  expect(usualChecks(landed, [checks("other")], [old])).toEqual(["build", "scan"]);
  expect(usualChecks([[{ name: "retired", source: "workflow" }]], [], [])).toEqual([]);
  expect(usualChecks([[], checks("build")], [], [])).toEqual(["build"]);
  expect(usualChecks([], [checks("preview"), checks("preview", "build")], [])).toEqual(["build", "preview"]);
});
