import { ApiError } from "../http/api-error.js";
import type { Hub } from "../state/model.js";
import { pageUrl } from "../views/owners.js";
import { type Change, type Violation, violationsOf } from "./violations.js";
import { workflowRefusal } from "./workflow-files.js";

export interface PushRuling {
  /** What git prints after `remote:`. */
  remarks: string;
  /** What git prints in brackets after `[remote rejected]`. */
  declined?: string;
}

export async function ruleOnPush(hub: Hub, change: Change): Promise<PushRuling> {
  const { ref, repository } = change;
  const workflow = await workflowRefusal(hub, change);
  if (workflow) return { remarks: "", declined: workflow };
  const violations = await violationsOf(hub, change);
  const blocking = violations.filter(({ bypassed }) => !bypassed);
  const list = reasonsOf(blocking.length > 0 ? blocking : violations)
    .map((reason) => `- ${reason}\n\n`)
    .join("");
  if (blocking.some(({ ruleset }) => ruleset)) {
    const link = `Review all repository rules at ${pageUrl(hub, repository)}/rules?ref=${encodeURIComponent(ref)}`;
    const remarks = `error: GH013: Repository rule violations found for ${ref}.\n${link}\n\n${list}`;
    return { remarks, declined: "push declined due to repository rule violations" };
  }
  if (blocking.length > 0) {
    const remarks = `error: GH006: Protected branch update failed for ${ref}.\n\n${list}`;
    return { remarks, declined: "protected branch hook declined" };
  }
  return { remarks: list && `Bypassed rule violations for ${ref}:\n\n${list}` };
}

/** The same rules, as the REST API words them. */
export async function requireRulesMet(hub: Hub, change: Change, status: number): Promise<void> {
  const workflow = await workflowRefusal(hub, change);
  if (workflow) throw new ApiError(403, workflow);
  const blocking = (await violationsOf(hub, change)).filter(({ bypassed }) => !bypassed);
  if (blocking.length > 0) throw new ApiError(status, apiWording(blocking));
}

export function apiWording(violations: Violation[]): string {
  const reasons = reasonsOf(violations);
  if (!violations.some(({ ruleset }) => ruleset)) return reasons.join(" ");
  return `Repository rule violations found\n\n${reasons.map((reason) => `${reason}\n\n`).join("")}`;
}

function reasonsOf(violations: Violation[]): string[] {
  return [...new Set(violations.map(({ reason }) => reason))];
}
