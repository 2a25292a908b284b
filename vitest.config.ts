import { defineConfig } from "vitest/config";
import { LongFirst } from "./test/support/long-first.js";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/run-folder.ts", "test/support/huge-pages.ts"],
    setupFiles: ["test/support/loopback-only.ts"],
    // Tests run real git processes and servers; the limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // Loading Probot, Prisma and the compiler anew for each file would take minutes.
    isolate: false,
    // Every git process is forked with what lies outside V8's heap. Optimising Prisma's WebAssembly would leave 90 MB
    // there, and rare collections as much again in closed databases.
    execArgv: ["--liftoff-only", "--heap-growing-percent=30", "--min-semi-space-size=32", "--max-semi-space-size=32"],
    unstubEnvs: true,
    maxWorkers: "100%",
    sequence: { sequencer: LongFirst },
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 150 } },
  },
});
