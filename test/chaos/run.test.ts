import { expect, test } from "vitest";
import { hasServers } from "../scaled/servers.js";
import { reportOf } from "./report.js";
import { runChaos } from "./run.js";
import { kindsOn } from "./schedule.js";

test.for(["embedded", "scaled"] as const)(
  "one fault of each kind breaks no check on the %s set-up",
  { timeout: 900_000 },
  async (setup, { skip, signal }) => {
    skip(setup === "scaled" && !hasServers, "It needs PostgreSQL and Redis.");
    skip(process.platform !== "linux", "The full disk needs Linux's prlimit.");
    const kinds = kindsOn(setup);

    const result = await runChaos({
      seed: 1,
      faults: kinds.length,
      setup,
      repositories: 1,
      volley: 20,
      cards: 0,
      agents: 1,
      ciSeconds: 0,
      signal,
    });

    expect(result.failures, reportOf(result)).toEqual([]);
    expect(result.strikes.map(({ kind }) => kind).sort()).toEqual(kinds.sort());
    expect(result.histories.flatMap(({ cards }) => cards.map(({ state }) => state))).toContain("done");
    // The fence's check reads the log, and would go blind if its lines changed.
    expect(result.histories.flatMap(({ logged }) => logged)).not.toEqual([]);
  },
);
