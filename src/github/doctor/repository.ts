import * as say from "../../messages/doctor.js";
import { code } from "../../messages/text.js";
import { testBranchOf } from "../../model/attempt.js";
import { rulesOfKind } from "../../model/branch-rules.js";
import { type Diagnosis, diagnosisOf, type Prospect, prospectOf, type Remark } from "../../model/diagnosis.js";
import { requiresOwnCheck } from "../../model/required-checks.js";
import { DEFAULT_SETTINGS, SETTINGS_LIMIT_BYTES, type Settings, targetsOf } from "../../model/settings.js";
import {
  invalidSettings,
  NOT_A_FILE,
  parseSettings,
  SETTINGS_PATHS,
  type SettingsFile,
  savedAs,
  TOO_LARGE,
  TWO_FILES,
} from "../../model/settings-file.js";
import { layered, type Values, valuesFromPage } from "../../model/settings-layers.js";
import type { App } from "../app.js";
import { undefinedIfMissing } from "../http.js";
import { readRules } from "../rules.js";
import { type Api, apiOf } from "../shapes.js";
import { lackingPermissions } from "./manifest.js";

/** Whether a landing there would be accepted. It only reads. `name` is `owner/repo`. */
export async function diagnoseRepository(
  app: App,
  name: string,
  pageValuesOf: (hostId: string) => Promise<Values>,
): Promise<Diagnosis & { hostId?: string }> {
  const [owner = "", repo = ""] = name.split("/");
  const asApp = await app.probot.auth();
  const installation = (await asApp.rest.apps.getRepoInstallation({ owner, repo }).catch(undefinedIfMissing))?.data;
  if (!installation) return diagnosisOf([say.notInstalled(name)]);
  if (installation.suspended_at) return diagnosisOf([say.suspended(name)]);
  const remarks = say.permissions(await lackingPermissions(installation.permissions), "installation");
  if (!installation.permissions.contents) return diagnosisOf(remarks);

  const { octokit } = app.installation(installation.id);
  const { data: repository } = await octokit.repos.get({ owner, repo });
  const api = apiOf(app, octokit, { name: repository.full_name, hostId: String(repository.id) });
  remarks.push(
    repository.archived ? say.archived(name) : say.ok("installation", `The App is installed on ${code(name)}.`),
  );
  const file = await readSettings(api);
  const { problems = [] } = file ?? {};
  const layers = [await pageValuesOf(api.hostId), file ?? { settings: DEFAULT_SETTINGS, problems }] as const;
  const settings = layered(...layers);
  remarks.push(...say.settings(file, Object.keys(valuesFromPage(...layers))));

  const prospects: Prospect[] = [];
  for (const target of problems.length > 0 ? [] : targetsOf(settings, repository.default_branch)) {
    if (await api.octokit.repos.getBranch({ ...api.repo, branch: target }).catch(undefinedIfMissing))
      prospects.push(prospectOf(target, await readRules(api, target), settings));
    else remarks.push(say.noSuchTarget(target));
  }
  remarks.push(...prospects.flatMap((prospect) => remarksOn(prospect, settings)));
  if (settings.test_merge && settings.mode === "land") remarks.push(...(await remarksOnTestBranches(api)));
  return { ...diagnosisOf(remarks, settings.mode === "land" ? prospects : []), hostId: api.hostId };
}

function remarksOn(prospect: Prospect, { mode }: Settings): Remark[] {
  const { target, rules } = prospect;
  if (mode === "check-only") return [say.checkOnly(target, requiresOwnCheck(rules))];
  const unchecked = rulesOfKind(rules, "other").filter(({ bypass }) => bypass === "unknown");
  return [say.prospect(prospect), ...unchecked.map(say.unknownBypass)];
}

async function remarksOnTestBranches(api: Api): Promise<Remark[]> {
  const rules = rulesOfKind(await readRules(api, testBranchOf({ id: "0" })), "no-creation");
  return rules.filter(({ bypass }) => bypass === "never" || bypass === "merges").map(say.noTestBranches);
}

/** Through the API, since a first fetch can take minutes. */
async function readSettings(api: Api): Promise<SettingsFile | undefined> {
  const files: SettingsFile[] = [];
  for (const path of SETTINGS_PATHS) {
    const file = await readSettingsAt(api, path);
    if (file) files.push(savedAs(path, files.length > 0 ? invalidSettings(TWO_FILES) : file));
  }
  return files.at(-1);
}

async function readSettingsAt({ octokit, repo }: Api, path: string): Promise<SettingsFile | undefined> {
  const file = (await octokit.repos.getContent({ ...repo, path }).catch(undefinedIfMissing))?.data;
  if (!file) return undefined;
  if (Array.isArray(file) || file.type !== "file") return invalidSettings(NOT_A_FILE);
  if (file.size > SETTINGS_LIMIT_BYTES) return invalidSettings(TOO_LARGE);
  return parseSettings(new TextDecoder().decode(Buffer.from(file.content, "base64")));
}
