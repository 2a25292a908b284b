import type { UpdateReport } from "../../model/update-report.js";
import { verdictInTerminal } from "../terminal.js";
import { code, shortId } from "../text.js";

export function updateInTerminal({ outcome, branch, target, head, verdict, reason }: UpdateReport): string {
  const [own, theirs] = [code(branch), code(target)];
  return {
    current: `${own} already holds the tip of ${theirs}.`,
    updated: `${verdictInTerminal(verdict)}\n\nMerged ${theirs} into ${own}, which is now at ${shortId(head)}.`,
    conflict: `${verdictInTerminal(verdict)}\n\n${own} was not changed.`,
    refused: `${own} was not changed. ${reason}`,
  }[outcome];
}
