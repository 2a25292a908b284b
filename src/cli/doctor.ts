import type { Command } from "commander";
import { code } from "../messages/text.js";
import { diagnosisOf } from "../model/diagnosis.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check tools, database, credentials, permissions and branch rules, and name each fix")
    .argument("[owner/repo]", "a repository on which to try the settings against the branch rules")
    .option("--repo <path>", "a checkout whose own database is examined too", ".")
    .option("--json", "print one JSON document")
    .action(async (typed: string | undefined, { repo, json }: { repo: string; json?: boolean }) => {
      const name = typed === undefined ? undefined : repositoryNamed(typed);
      const { diagnose } = await import("../github/doctor/diagnose.js");
      const { diagnoseCheckout } = await import("../local/diagnose.js");
      const { diagnosisInTerminal } = await import("../messages/doctor.js");
      const { parseEnvironment } = await import("../model/environment.js");
      const { remarks, targets } = await diagnose(parseEnvironment(process.env), name);
      const diagnosis = diagnosisOf([...(await diagnoseCheckout(repo)), ...remarks], targets);
      console.log(json ? JSON.stringify(diagnosis, null, 2) : diagnosisInTerminal(diagnosis));
      process.exitCode = diagnosis.ok ? EXIT.ok : EXIT.refused;
    });
}

/** People paste the repository's address too. */
function repositoryNamed(typed: string): string {
  const name = typed.trim().replace(/^(https?:\/\/[^/]+\/|git@[^:]+:)|(\.git)?\/?$/g, "");
  if (/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name)) return name;
  throw new UserError(`${code(typed)} is not a repository's name. Write it as owner/repo.`);
}
