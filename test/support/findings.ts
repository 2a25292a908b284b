import type { Verdict } from "../../src/model/verdict.js";

/** One line for each finding, such as "block duplicate-key en.json:4 #41". */
export function outlineOf({ findings }: Verdict) {
  return findings.map(({ severity, rule, path, line, causes }) => {
    const place = [path, line].filter(Boolean).join(":");
    return [severity, rule, place, ...causes.map(({ pull }) => `#${pull}`)].filter(Boolean).join(" ");
  });
}

/** The commands in backticks in the first finding's next step. */
export function commandsIn({ findings }: Verdict) {
  return [...(findings[0]?.next ?? "").matchAll(/`(git [^`]+)`/g)].map(([, command = ""]) => command);
}
