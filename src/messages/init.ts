// What `init` writes into a repository, and what it says.
import type { FileReport, InitReport, Proposal } from "../model/init-report.js";
import { code, inSections, shellWord } from "./text.js";

export const AGENTS_HEADING = /^\s*#+\s+Landing\s+your\s+work\s*$/im;

export const AGENTS_SECTION = `## Landing your work

Other agents work on this repository at the same time. Use Integration Guard's tools, on the \`guard\` MCP server.

1. Work on a branch of your own. If you have none, call \`create_worktree\`, and work only in its folder.
2. Before you edit, call \`declare_agent_work\` with your intent, the files and symbols that you will change, and the
   ones that you rely on. Read its \`conflicts\`, and keep clear of other agents' symbols where you can.
3. Commit, and call \`check_integration\`, then \`complete_workspace_card\`. You are finished only when it answers \`done\`.
4. If it answers \`waiting\`, call it again. If it answers \`blocked\`, do what each finding's \`next\` says, or what
   \`reason\` says if there is no finding. Then call it again.

Never rebase, force-push or push to the target. A target that has moved needs nothing from you.
`;

export const INCLUDE_FILE = `# Ignored files to copy into each new worktree, in .gitignore syntax.
.env
.env.*
`;

/** It sets nothing, since a key in this file would override the same one on the service's settings page. */
export const SETTINGS_FILE = `# Integration Guard's settings. Every key is optional.

# Land each branch as one commit.
# strategy: squash

# Leave these paths out of the analysis.
# ignore: ["dist/**"]

# With the GitHub App, run CI on each merge before it lands. Your workflows must also run on pushes to
# "integration-guard/test-*".
# test_merge: true
`;

export const NEEDS_CHECKOUT = "`init` writes files, so it needs a checkout. Run it in one, or pass --repo.";
export const LEADS_OUT = "A link leads from it out of the repository.";
export const NOT_UTF_8 = "It is not saved as UTF-8.";
export const INLINE_SERVERS = "Its `mcp_servers` is written inline. Give each server a `[mcp_servers.<name>]` table.";

export function unreadableAt(format: string, line: number, cause: string): string {
  return `Line ${line} is not valid ${format} (${cause}).`;
}

export function unexpectedValue(path: string[], expected: string): string {
  return `${path.length > 0 ? code(path.join(".")) : "Its content"} is not ${expected}.`;
}

const PURPOSES: Record<Proposal["key"], string> = {
  "integration-guard.setup": "in each new worktree",
  "integration-guard.test": "on each merge before it lands",
};

export function question({ key, command }: Proposal): string {
  return `Run ${code(command)} ${PURPOSES[key]}? [Y/n] `;
}

const DRY_RUN: Partial<Record<FileReport["outcome"], string>> = { created: "to create", extended: "to extend" };

const TEST_MERGE = [
  "If you use the GitHub App, it can run CI on each merge before it lands. Set `test_merge: true` in the settings, and",
  "add this to your workflows' triggers. Without the App, leave it off: `land` would refuse.",
  "  push:",
  '    branches: ["integration-guard/test-*"]',
];

export function initInTerminal({ dryRun, clients, files, proposals, proposesTestMerge }: InitReport): string {
  const hasWritten = !dryRun && files.some(({ outcome }) => outcome === "created" || outcome === "extended");
  return inSections([
    files.map(({ path, outcome, reason }) =>
      `${((dryRun && DRY_RUN[outcome]) || outcome).padEnd(9)} ${path}  ${reason ?? ""}`.trim(),
    ),
    files.some(({ outcome }) => outcome === "skipped") ? ["Mend each skipped file, and run `init` again."] : [],
    proposals.flatMap(({ key, command, isSet }) =>
      isSet
        ? `${code(command)} now runs ${PURPOSES[key]}.`
        : [`To run ${code(command)} ${PURPOSES[key]}:`, `  git config ${key} ${shellWord(command)}`],
    ),
    proposesTestMerge ? TEST_MERGE : [],
    [
      ...(hasWritten ? ["Commit these files and push them to the target, so that every new worktree has them."] : []),
      ...(hasWritten && clients.includes("codex") ? ["In Codex, trust the project, and the hook under `/hooks`."] : []),
    ],
  ]);
}
