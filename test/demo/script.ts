import type { Pull } from "../support/pull.js";
import type { Repo } from "../support/repo.js";
import { type Edits, lines } from "../support/work-tree.js";
import { heading, quote, say, until } from "./narration.js";

export const FILES = {
  ".github/workflows/ci.yml": lines(
    "on: pull_request",
    "jobs:",
    "  test:",
    "    runs-on: ubuntu-latest",
    "    steps: [uses: actions/checkout@v5, run: npx tsc --noEmit]",
  ),
  "README.md": "# Shop\n",
  "tsconfig.json": '{ "compilerOptions": { "strict": true } }\n',
  "src/prices.ts": lines("export const SHIPPING = 5;"),
  "src/users.ts": lines("export function createUser(name: string) {", "  return { name };", "}"),
};

export async function play(repo: Repo) {
  await racingAgents(repo);
  await collidingAgents(repo);
  await semanticConflict(repo);
}

async function racingAgents(repo: Repo) {
  heading("Three agents branch from one commit, and main moves on without them");
  const pulls = [
    await open(repo, "search", "Add search", { "src/search.ts": "export const search = () => [];\n" }),
    await open(repo, "cart", "Add a cart", { "src/cart.ts": "export const cart = new Map();\n" }),
    await open(repo, "docs", "Describe the shop", { "README.md": "# Shop\n\nIt sells things.\n" }),
  ];
  await repo.pushToMain({ "NOTES.md": "Opens in spring.\n" }, "Add notes");
  say("Someone pushes straight to main. No agent rebases; each adds the label guard:ready.");
  await Promise.all(pulls.map((pull) => pull.label("guard:ready")));
  await until("the tests are awaited", async () =>
    (await pulls[0].check().catch(() => undefined))?.title.includes("waiting for checks"),
  );
  say(`A preview deployment is green on each, and the tests have not begun. #1: ${(await pulls[0].check()).title}`);
  say("The tests pass.");
  for (const pull of pulls) await pull.reportCheck("test", "success");
  for (const pull of pulls) await landing(pull);
}

async function collidingAgents(repo: Repo) {
  heading("Two agents change the same line");
  const first = await open(repo, "free-shipping", "Make shipping free", { "src/prices.ts": ["5", "0"] });
  const second = await open(repo, "express", "Add express shipping", { "src/prices.ts": ["5;", "5, EXPRESS = 9;"] });
  await passCi(first, second);
  await first.label("guard:ready");
  await landing(first);
  await second.label("guard:ready");
  await block(second);
  await mend(second, "resolves the conflict", { "src/prices.ts": lines("export const SHIPPING = 0, EXPRESS = 9;") });
}

async function semanticConflict(repo: Repo) {
  heading("One agent changes a signature while another adds a caller. Git would merge both");
  const signature = await open(repo, "roles", "Give users a role", {
    "src/users.ts": lines("export function createUser(name: string, role: string) {", "  return { name, role };", "}"),
  });
  const caller = await open(repo, "signup", "Add sign-up", { "src/signup.ts": signUp('"guest"') });
  await passCi(signature, caller);
  say("Each passes CI by itself, and both add guard:ready.");
  await signature.label("guard:ready");
  await caller.label("guard:ready");
  // Requests within one second have no order, so either may come first.
  const pulls = [signature, caller];
  const landedOf = async () => (await Promise.all(pulls.map((pull) => pull.isMerged()))).indexOf(true);
  await until("one of them lands", async () => (await landedOf()) >= 0);
  const [winner, loser] = (await landedOf()) === 0 ? pulls : pulls.toReversed();
  await landing(winner);
  await block(loser);
  await mend(loser, "passes a role", { "src/signup.ts": signUp('"guest", "customer"') });
}

function signUp(args: string) {
  return lines('import { createUser } from "./users";', "", `export const user = createUser(${args});`);
}

async function open(repo: Repo, name: string, title: string, edits: Edits) {
  const pull = await repo.openPull(edits, { branch: `agent/${name}`, title });
  say(`${pull.branch} opens #${pull.number}: ${title}`);
  await pull.reportStatus("preview", "success");
  return pull;
}

export async function passCi(...pulls: Pull[]) {
  for (const pull of pulls) {
    await pull.reportStatus("preview", "success");
    await pull.reportCheck("test", "success");
  }
}

async function landing(pull: Pull) {
  await until(`#${pull.number} lands`, async () => (await pull.labels()).includes("guard:landed"));
  say(`#${pull.number}: ${(await pull.check()).title}`);
}

async function block(pull: Pull) {
  await until(`#${pull.number} is blocked`, async () => (await pull.labels()).includes("guard:blocked"));
  say(`#${pull.number} is refused, and main does not move. The Guard comments:`);
  quote(await pull.comment());
}

async function mend(pull: Pull, how: string, edits: Edits) {
  say(`${pull.branch} does as it is told: it merges main in, ${how} and pushes.`);
  const { tree } = pull.repo;
  await tree.switchTo(pull.branch);
  await tree.git("fetch", "--quiet", "origin");
  await tree.git("merge", "--no-commit", "origin/main").catch((error) => {
    if (!error.stdout.includes("CONFLICT")) throw error;
  });
  await tree.commit(edits, `Merge main into ${pull.branch}`);
  await pull.publish();
  await passCi(pull);
  await landing(pull);
}
