import { TEST_BRANCH_FOLDER, TEST_BRANCH_PREFIX } from "../model/attempt.js";
import type { BranchRule } from "../model/branch-rules.js";
import { CHECK_NAME } from "../model/ci/required.js";
import type { Diagnosis, Prospect, Remark } from "../model/diagnosis.js";
import type { Pause } from "../model/pause.js";
import { SETTINGS_PATH } from "../model/settings.js";
import type { SettingsFile } from "../model/settings-file.js";
import { misfitFix, misfitReasons, wayInWords } from "./branch-rules.js";
import { pausedAdvice } from "./pause.js";
import { code, listed, oneLine, printable, shellWord } from "./text.js";

/** What is lost without each permission that the Guard can do without. */
const OPTIONAL: Record<string, string> = {
  actions: "jobs are known by their names alone, and a workflow that is switched off is awaited all the same",
  administration: "nothing lands on a branch that has classic protection",
  members: "no team counts as a code owner",
  merge_queues: "a merge queue gets its verdict only at the next sweep",
  workflows: "no change to a workflow file lands",
};

export function diagnosisInTerminal({ remarks }: Diagnosis): string {
  const lines = remarks.flatMap(({ status, topic, message, fix }) => [
    `${status.padEnd(5)} ${topic.padEnd(13)}${message}`,
    ...(fix ? [`${"".padEnd(19)}Fix: ${fix}`] : []),
  ]);
  return lines.map(printable).join("\n");
}

export function ok(topic: Remark["topic"], message: string): Remark {
  return { topic, status: "ok", message };
}

export function failed(topic: Remark["topic"], message: string, fix?: string): Remark {
  return { topic, status: "fail", message: oneLine(message), fix };
}

export function database(path: string, pending: number | undefined): Remark {
  if (pending === undefined) return ok("database", `The service's ${code(path)} will be created at the first start.`);
  const state = pending > 0 ? "will be migrated at the next start" : "is up to date";
  return ok("database", `The service's ${code(path)} ${state}.`);
}

export function intactDatabase(path: string): Remark {
  return ok("database", `This repository's ${code(path)} is intact.`);
}

export function markedBare(path: string): Remark {
  const fix = `Run ${code(`git -C ${shellWord(path)} config core.bare false`)}.`;
  return { topic: "git", status: "warn", message: `${code(path)} has a checkout, but \`core.bare\` is set.`, fix };
}

export function unusableDatabase(path: string, error: string): Remark {
  const fix = "Mend that, or set GUARD_DATA_DIR or DATABASE_URL.";
  return failed("database", `${code(path)} cannot be used: ${error}`, fix);
}

export function missingCredentials(names: string[]): Remark {
  const fix = "Create the App as docs/install.md describes, and set them.";
  return failed("credentials", `Not set: ${listed(names)}.`, fix);
}

export function unknownApp(apiUrl: string, error: string): Remark {
  const fix = "Check APP_ID, the private key, this machine's clock, and GHE_HOST or GITHUB_API_URL.";
  return failed("credentials", `${code(apiUrl)} did not accept the App: ${error}`, fix);
}

export function gitHubFailed(cause: string): Remark {
  const fix = "Try again in a moment. If it lasts, check GitHub's status, the network, and GHE_HOST or GITHUB_API_URL.";
  return failed("github", `A request to GitHub failed, so the rest was not examined: ${cause}.`, fix);
}

export function permissions(lacking: [name: string, level: string][], holder: "App" | "installation"): Remark[] {
  if (lacking.length === 0) return [ok("permissions", `The ${holder} has all that it needs.`)];
  return lacking.map(([name, level]) => ({
    topic: "permissions",
    status: name in OPTIONAL ? "warn" : "fail",
    message: `The ${holder} lacks ${code(`${name}: ${level}`)}${name in OPTIONAL ? `, so ${OPTIONAL[name]}` : ""}.`,
    fix: "Grant it in the App's settings, and accept the change on each installation.",
  }));
}

export function events(lacking: string[]): Remark {
  if (lacking.length === 0) return ok("events", "The App hears all that it needs.");
  const message = `The App does not hear ${listed(lacking.map(code), 20)}, so such news waits for a sweep.`;
  return { topic: "events", status: "warn", message, fix: "Subscribe to them in the App's settings." };
}

export function notInstalled(name: string): Remark {
  const fix = "Check the name, and add the repository under the App's Install App page.";
  return failed("installation", `The App is not installed on ${code(name)}.`, fix);
}

export function suspended(name: string): Remark {
  const fix = "Unsuspend it in the owner's settings.";
  return failed("installation", `The installation on ${code(name)} is suspended.`, fix);
}

export function archived(name: string): Remark {
  return failed("installation", `${code(name)} is archived.`, "Unarchive it.");
}

export function settings(found: SettingsFile | undefined, onPage: string[]): Remark[] {
  const { path = SETTINGS_PATH, problems = [] } = found ?? {};
  const file = code(path);
  if (problems.length === 0) {
    const page = onPage.length > 0 ? ` The settings page sets ${listed(onPage.map(code))}.` : "";
    const absent = page ? `There is no ${file}.` : `With no ${file}, the defaults apply.`;
    return [ok("settings", `${found ? `${file} is valid.` : absent}${page}`)];
  }
  return problems.map(({ line, key, message }) => {
    const place = `line ${line}${key ? `, ${code(key)}` : ""}`;
    return failed("settings", `${file} is invalid at ${place}: ${message}.`, "Correct that line.");
  });
}

export function noTargets(): Remark {
  const fix = "Name a branch there, or remove the key to guard the default branch.";
  return failed("target", "No branch is guarded, since `targets` is empty.", fix);
}

export function noSuchTarget(target: string): Remark {
  return failed("target", `There is no branch ${code(target)}.`, "Create it, or take it out of `targets`.");
}

export function prospect({ target, way: method, lands, misfits: violations, ways: methods }: Prospect): Remark {
  const landing = `A landing on ${code(target)} with ${wayInWords(method)}`;
  if (lands === "always") return ok("target", `${landing} would be accepted.`);
  const outcome = lands === "never" ? "would be refused" : "would be accepted for some branches only";
  const message = `${landing} ${outcome}. ${misfitReasons(violations)}`;
  return { topic: "target", status: lands === "never" ? "fail" : "warn", message, fix: misfitFix(violations, methods) };
}

export function checkOnly(target: string, isRequired: boolean): Remark {
  if (isRequired) return ok("target", `${code(target)} is only checked, and requires the Guard's check.`);
  const message = `${code(target)} is only checked, and nothing keeps a blocked pull request from being merged.`;
  return { topic: "target", status: "warn", message, fix: `Add ${code(CHECK_NAME)} to the branch's required checks.` };
}

export function testBranchNameTaken(): Remark {
  const message = `A branch is named ${code(TEST_BRANCH_FOLDER)}, so git cannot create the branches that \`test_merge\` needs.`;
  return failed("target", message, "Rename that branch.");
}

export function noTestBranches({ source }: BranchRule): Remark {
  const branches = code(`${TEST_BRANCH_PREFIX}*`);
  const message = `${source} forbids creating ${branches}, which \`test_merge\` needs.`;
  return failed("target", message, "Exempt those branches from it.");
}

export function paused(pause: Pause): Remark {
  return { topic: "pause", status: "warn", message: pausedAdvice(pause) };
}
