import { LABELS } from "../model/labels.js";
import { hasStatus, undefinedIfMissing } from "./http.js";
import { type Api, isLabel } from "./shapes.js";

const DEFINITIONS = [
  { name: LABELS.ready, color: "0e8a16", description: "Land this when it is clear and green" },
  { name: LABELS.hold, color: "fbca04", description: "Do not land this yet" },
  { name: LABELS.priority, color: "1d76db", description: "Land this ahead of the others" },
  { name: LABELS.blocked, color: "d73a4a", description: "Integration Guard's comment says what to do" },
  { name: LABELS.overlap, color: "f9a825", description: "Other open work will conflict or changes the same symbol" },
  { name: LABELS.landed, color: "6f42c1", description: "Landed by Integration Guard" },
];

export async function createLabels({ octokit, repo }: Api): Promise<void> {
  const existing = await octokit.paginate(octokit.issues.listLabelsForRepo, { ...repo, per_page: 100 });
  for (const label of DEFINITIONS.filter(({ name }) => !existing.some((known) => isLabel(known, name)))) {
    await octokit.issues.createLabel({ ...repo, ...label }).catch((error: unknown) => {
      // Someone has used it in the meantime, which creates it.
      if (!hasStatus(error, 422)) throw error;
    });
  }
}

export async function setLabel(
  { octokit, repo }: Pick<Api, "octokit" | "repo">,
  issue_number: number,
  name: string,
  isOn: boolean,
): Promise<void> {
  if (isOn) await octokit.issues.addLabels({ ...repo, issue_number, labels: [name] });
  else await octokit.issues.removeLabel({ ...repo, issue_number, name }).catch(undefinedIfMissing);
}
