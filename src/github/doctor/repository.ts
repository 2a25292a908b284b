import { findSettings } from "../../analysis/settings-at.js";
import * as say from "../../messages/doctor.js";
import { code } from "../../messages/text.js";
import { TEST_BRANCH_FOLDER, testBranchOf } from "../../model/attempt.js";
import { rulesOfKind } from "../../model/branch-rules.js";
import { requiresOwnCheck } from "../../model/ci/required.js";
import { type Diagnosis, diagnosisOf, type Prospect, prospectOf, type Remark } from "../../model/diagnosis.js";
import { DEFAULT_SETTINGS, type Settings, targetsOf } from "../../model/settings.js";
import type { SettingsFile } from "../../model/settings-file.js";
import { layered, type Values, valuesFromPage } from "../../model/settings-layers.js";
import type { App } from "../app.js";
import { hasBranch } from "../branches.js";
import { undefinedIfMissing } from "../http.js";
import { lackingPermissions } from "../manifest-flow.js";
import { readRules } from "../rules.js";
import { type Api, apiOf } from "../shapes.js";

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
  const targets = targetsOf(settings, repository.default_branch);
  if (problems.length === 0 && targets.length === 0) remarks.push(say.noTargets());
  for (const target of problems.length > 0 ? [] : targets) {
    if (await hasBranch(api, target)) prospects.push(prospectOf(target, await readRules(api, target), settings));
    else remarks.push(say.noSuchTarget(target));
  }
  remarks.push(...prospects.map((prospect) => remarkOn(prospect, settings)));
  if (settings.test_merge && settings.mode === "land") remarks.push(...(await remarksOnTestBranches(api)));
  return { ...diagnosisOf(remarks, settings.mode === "land" ? prospects : []), hostId: api.hostId };
}

function remarkOn(prospect: Prospect, { mode }: Settings): Remark {
  const { target, rules } = prospect;
  return mode === "check-only" ? say.checkOnly(target, requiresOwnCheck(rules)) : say.prospect(prospect);
}

async function remarksOnTestBranches(api: Api): Promise<Remark[]> {
  const rules = rulesOfKind(await readRules(api, testBranchOf({ id: "0" })), "no-creation");
  const rival = await hasBranch(api, TEST_BRANCH_FOLDER);
  const forbidding = rules.filter(({ bypass }) => bypass !== "always");
  return [...forbidding.map(say.noTestBranches), ...(rival ? [say.testBranchNameTaken()] : [])];
}

/** Through the API, since a first fetch can take minutes. */
function readSettings({ octokit, repo }: Api): Promise<SettingsFile | undefined> {
  return findSettings(async (path) => {
    const entry = (await octokit.repos.getContent({ ...repo, path }).catch(undefinedIfMissing))?.data;
    if (!entry || Array.isArray(entry) || entry.type !== "file") return entry && {};
    return {
      file: { size: entry.size, read: async () => new TextDecoder().decode(Buffer.from(entry.content, "base64")) },
    };
  });
}
