// Each row may import from the rows below it, never from above or from its neighbours.
const layers = [
  ["cli/"],
  ["service\\.ts", "mcp/", "init/"],
  ["client/"],
  ["web/"],
  ["github/", "local/"],
  ["guard/", "worktrees/"],
  ["analysis/"],
  ["git/", "store/", "jobs/", "packages/"],
  ["messages/"],
  ["model/"],
];

const pointDown = layers.flatMap((row, index) =>
  row.flatMap((folder) => {
    const closed = layers
      .slice(0, index + 1)
      .flat()
      .filter((other) => other !== folder);
    if (closed.length === 0) return [];
    return {
      name: "imports-point-down",
      severity: "error",
      from: { path: `^src/${folder}` },
      to: { path: `^src/(${closed.join("|")})` },
    };
  }),
);

function confined(name, modules, home) {
  return { name, severity: "error", from: { path: "^src/", pathNot: `^src/(${home})` }, to: { path: modules } };
}

module.exports = {
  forbidden: [
    ...pointDown,
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
    { name: "no-dev-dependencies", severity: "error", from: {}, to: { dependencyTypes: ["npm-dev", "npm-no-pkg"] } },
    { name: "no-test-code", severity: "error", from: {}, to: { path: "^(test|bench)/" } },
    {
      name: "model-has-no-io",
      severity: "error",
      from: { path: "^src/(model|messages)/" },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?(crypto|path|util)$" },
    },
    confined("github-stays-out-of-the-core", "node_modules/(probot|@octokit)/", "github/"),
    confined("only-the-store-calls-prisma", "node_modules/(@prisma/(client/|adapter-)|@libsql/|pg/)", "store/"),
    confined("only-packages-ask-a-registry", "node_modules/(npm-registry-fetch|@npmcli)/", "packages/"),
    confined("only-jobs-call-redis", "node_modules/(bull|ioredis)/", "jobs/"),
    confined("only-git-starts-processes", "^(node:)?child_process$", "git/"),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^src/store/generated/" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
