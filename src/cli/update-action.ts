import { symbolicTarget } from "../git/owner-refs.js";
import { openLocalGuard } from "../local/guard.js";
import { updateLocally } from "../local/update.js";
import { WHICH_BRANCH } from "../messages/worktree/errors.js";
import { updateInTerminal } from "../messages/worktree/update.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";

interface Options {
  repo: string;
  json?: boolean;
  target?: string;
  remote?: string;
}

export async function update(named: string | undefined, { repo, json, target, remote }: Options): Promise<void> {
  const branch = (named ?? (await symbolicTarget({ path: repo }, "HEAD")))?.replace(/^refs\/heads\//, "");
  if (branch === undefined) throw new UserError(WHICH_BRANCH);
  const guard = await openLocalGuard(repo, { branch, target, remote });
  const report = await updateLocally(guard, branch).finally(guard.close);
  console.log(json ? JSON.stringify({ mode: "local", ...report }, null, 2) : updateInTerminal(report));
  if (report.outcome === "conflict" || report.outcome === "refused") process.exitCode = EXIT.refused;
}
