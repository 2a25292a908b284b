import type { Analyst } from "../analysis/analyst.js";
import { declaredIn } from "../analysis/question.js";
import { commitAt } from "../git/user-refs.js";
import { fetchBranch } from "../git/user-transfer.js";
import { check } from "../guard/observe/check.js";
import { noSuchBranch } from "../messages/land.js";
import { NOTHING_DECLARED } from "../model/declarations/declaration.js";
import { UserError } from "../model/user-error.js";
import { type Verdict, withAcceptances } from "../model/verdict.js";
import type { CardDetail } from "../model/views.js";
import type { GuardClient } from "./guard-client.js";

/** The verdict on a branch's commits against the target as it is now, pushed or not. */
export async function checkBranch(
  client: GuardClient,
  repo: string,
  branch: string,
  judge: Analyst["judge"],
): Promise<{ verdict: Verdict; card?: CardDetail }> {
  const { remote } = client;
  const head = await commitAt({ path: repo }, `refs/heads/${branch}`);
  if (head === undefined) throw new UserError(noSuchBranch(branch));
  const latest = await client.card(branch);
  const card = latest?.state === "done" || latest?.state === "closed" ? undefined : latest;
  // Only a pull request settles where a branch lands.
  const target = card?.pull ? card.target : (await client.targets()).usualTarget;
  const tip = remote === undefined ? undefined : await fetchBranch({ path: repo }, remote, target);
  // The Guard's own verdict knows more: the pull request's description, and the target's past.
  if (card?.verdict?.head === head && card.verdict.target === tip) return { verdict: card.verdict, card };

  const declared = declaredIn(card?.declaration ?? NOTHING_DECLARED);
  const settings = await client.settings?.();
  const commits = { head: `refs/heads/${branch}`, target: tip ?? target };
  const verdict = await check({ repo, ...commits, targetName: { branch: target, remote }, declared, settings }, judge);
  const accepted = card?.verdict?.findings.flatMap(({ id, accepted }) =>
    accepted ? { finding: id, ...accepted } : [],
  );
  // A bad declaration is in the pull request's description, so it stands whatever was committed since.
  const unfixed = card?.verdict?.findings.filter(({ rule }) => rule === "bad-declaration") ?? [];
  const findings = [...verdict.findings, ...unfixed];
  return { verdict: withAcceptances({ ...verdict, findings }, accepted ?? []), card };
}
