import type { Card } from "../model/card.js";
import { printable } from "./text.js";

// In our commit these would switch off the target's CI for every card in the chain.
const SKIP_CI =
  /\[(skip[ -]ci|ci[ -]skip|no[ -]ci|skip[ -]actions|actions[ -]skip)\]|^skip-checks:|\*\*\*NO_CI\*\*\*/gi;

/** In the form that GitHub uses, which is also where a finding's cause gets its pull request from. */
export function landingMessage({ pull, branch, title, id }: Card): string {
  const subject = pull === null ? `Merge branch '${branch}'` : `Merge pull request #${pull} from ${branch}`;
  let description = printable(title).trim();
  while (description.search(SKIP_CI) >= 0) description = description.replace(SKIP_CI, "").trim();
  return `${[subject, description, `Guard-Card: ${id}`].filter(Boolean).join("\n\n")}\n`;
}
