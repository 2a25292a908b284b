import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { ROLES, type Role } from "../model/deployment.js";

/** Less than the 30 s that a container is usually given. */
const GRACE_MS = 25_000;

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run the GitHub App, with the environment variables that docs/settings.md lists")
    .addOption(new Option("--role <role>", "the work that this process does").choices(ROLES).default("all"))
    .action(async ({ role }: { role: Role }) => {
      // Optimising Prisma's WebAssembly leaves 90 MB behind, which doubles the cost of starting each git process.
      setFlagsFromString("--liftoff-only");
      const { startService } = await import("../service.js");
      const service = await startService(process.env, { role });
      if (service.advice) console.error(`\n${service.advice}\n`);

      const signals = ["SIGINT", "SIGTERM"] as const;
      await new Promise((stop) => {
        for (const signal of signals) process.once(signal, stop);
      });
      // Running jobs may finish. A second signal, or a job that hangs, ends the process, which recovery also survives.
      setTimeout(() => process.exit(), GRACE_MS).unref();
      for (const signal of signals) process.removeAllListeners(signal);
      await service.close();
    });
}
