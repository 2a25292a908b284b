import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/loopback-only.ts"],
    // Tests run real git processes and servers; the limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // Loading Probot, Prisma and the compiler anew for each file would take minutes.
    isolate: false,
    unstubEnvs: true,
    maxWorkers: "100%",
    expect: { requireAssertions: true, poll: { timeout: 60_000 } },
  },
});
