import { markdown } from "./markdown.js";
import { code, longestBacktickRun, printable } from "./text.js";

export function refusalInMarkdown(target: string, reason: string): string {
  return [
    markdown(`The remote refused the push to ${code(target)}:`),
    quoted(reason),
    "Next: meet that rule or let the App bypass it, then comment `/guard retry`. A new push is tried afresh too.",
  ].join("\n\n");
}

export function faultInMarkdown(error: string): string {
  return `An error has kept the Guard from going on. It retries by itself.\n\n${quoted(error)}`;
}

function quoted(output: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(output) + 1));
  return [`${fence}text`, ...output.split("\n").map(printable), fence].join("\n");
}
