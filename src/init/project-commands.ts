import { parse } from "jsonc-parser";

export interface ProjectCommands {
  setup?: string;
  test?: string;
}

/** By the file that gives a project's tool away. The first that is there counts. */
const NODE_TOOLS: Record<string, ProjectCommands> = {
  "pnpm-lock.yaml": { setup: "pnpm install --frozen-lockfile", test: "pnpm test" },
  ".yarnrc.yml": { setup: "yarn install --immutable", test: "yarn test" },
  "yarn.lock": { setup: "yarn install --frozen-lockfile", test: "yarn test" },
  "bun.lock": { setup: "bun install --frozen-lockfile", test: "bun run test" },
  "bun.lockb": { setup: "bun install --frozen-lockfile", test: "bun run test" },
  "package-lock.json": { setup: "npm ci", test: "npm test" },
  // A new lock file would be uncommitted work in every worktree.
  "package.json": { setup: "npm install --no-package-lock", test: "npm test" },
};

const OTHER_TOOLS: Record<string, ProjectCommands> = {
  "uv.lock": { setup: "uv sync --locked", test: "uv run pytest" },
  "poetry.lock": { setup: "poetry install", test: "poetry run pytest" },
  "Cargo.toml": { test: "cargo test" },
  "go.mod": { test: "go test ./..." },
};

/** The usual commands for a project with these files at its top, and this package.json. */
export function projectCommands(names: string[], manifest: string): ProjectCommands {
  const among = (tools: typeof NODE_TOOLS) => Object.entries(tools).find(([name]) => names.includes(name))?.[1];
  const [node, other] = [among(NODE_TOOLS), among(OTHER_TOOLS)];
  const script = parse(manifest)?.scripts?.test;
  // `npm init` writes a script that always fails.
  const hasTests = typeof script === "string" && !script.includes("no test specified");
  return { setup: node?.setup ?? other?.setup, test: hasTests ? node?.test : other?.test };
}
