import { type Command, Option } from "commander";

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run the GitHub App; docs/install.md lists its environment variables")
    .addOption(new Option("--role <role>", "the work that this process does").choices(["all"]).default("all"))
    .action(async () => {
      const { startService } = await import("../service.js");
      const service = await startService(process.env);
      if (service.advice) console.error(`\n${service.advice}\n`);

      const signals = ["SIGINT", "SIGTERM"] as const;
      await new Promise((stop) => {
        for (const signal of signals) process.once(signal, stop);
      });
      // Running jobs may finish. A second signal kills the process, which recovery also survives.
      for (const signal of signals) process.removeAllListeners(signal);
      await service.close();
    });
}
