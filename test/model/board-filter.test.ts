import { expect, test } from "vitest";
import { filterProblem } from "../../src/messages/board.js";
import { filterOf, isInState, matcherOf } from "../../src/model/board-filter.js";

const card = (pull: number | null, agent: string, words: string[], touched: string[], declared: string[] = []) => ({
  ...{ pull, agents: [agent], words },
  ...{ touched, declared },
});
const many = Array.from({ length: 400 }, (_, index) => `data/part-${index}.json`);
const CARDS = {
  login: card(1, "Agent-1", ["Fix the Café login", "createUser"], ["src/auth/Login.ts", "README.md"]),
  bulk: card(12, "agent-12", ["Follow #1 with data"], [...many, "app/[id]/page.tsx"]),
  docs: card(120, "writer", ["The login guide"], [], ["docs/**", "src/authors.ts"]),
  idle: card(null, "writer", ["Not started"], []),
};

test.for([
  [{}, "login bulk docs idle"],
  [{ q: "  ", agent: "\t", path: " " }, "login bulk docs idle"],
  [{ q: " LOGIN " }, "login docs"],
  [{ q: "login   fix" }, "login"],
  [{ q: '"the login"' }, "docs"],
  [{ q: "CAFE\u0301" }, "login"],
  [{ q: "createuser" }, "login"],
  [{ q: "#12" }, "bulk"],
  [{ q: "# 1" }, "login"],
  [{ q: "120" }, "bulk docs"],
  [{ q: "part-399" }, "bulk"],
  [{ q: ".*" }, ""],
  [{ agent: " @AGENT-1 " }, "login"],
  [{ agent: "agent" }, "login bulk"],
  [{ agent: "writer", q: "login" }, "docs"],
  [{ path: "src" }, "login docs"],
  [{ path: " ./SRC/auth/ " }, "login"],
  [{ path: "src\\auth" }, "login"],
  [{ path: "`src/auth/login.ts`" }, "login"],
  [{ path: "auth" }, "login"],
  [{ path: "auth/" }, "login"],
  [{ path: "/auth" }, ""],
  [{ path: "login.ts" }, "login"],
  [{ path: "*.ts" }, "login docs"],
  [{ path: "src/*.ts" }, "docs"],
  [{ path: "src/**/*.{ts,tsx}" }, "login docs"],
  [{ path: "docs/guide/login.md" }, "docs"],
  [{ path: "data/part-399.json" }, "bulk"],
  [{ path: "app/[id]" }, "bulk"],
  [{ path: "./" }, "login bulk docs"],
  [{ path: `${"*a".repeat(100)}b` }, ""],
] as const)("the filter %j finds '%s'", ([query, found]) => {
  const agents = Object.values(CARDS).flatMap(({ agents }) => agents);
  const matches = matcherOf(filterOf(query), agents);
  expect(Object.keys(CARDS).filter((name) => matches(CARDS[name]))).toEqual(found.split(" ").filter(Boolean));
});

test("a state is read in any letter case, and Queued holds the cards in flight", () => {
  const { state } = filterOf({ state: " Queued " });
  expect([isInState("queued", state), isInState("integrating", state), isInState("done", state)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(isInState("queued", "integrating")).toBe(false);
});

test("a filter that cannot be applied says why", () => {
  expect(filterProblem(filterOf({ state: "DONE" }))).toBeUndefined();
  expect(filterProblem(filterOf({ state: "stuck" }))).toContain("no state `stuck`. Its states are blocked,");
  expect(filterProblem(filterOf({ q: "a".repeat(401) }))).toContain("up to 400 characters");
});
