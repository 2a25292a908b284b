import type { GitDir } from "../git/git-dir.js";
import { blobSizes, isRegularFile, listFiles, readText } from "../git/trees.js";
import { DEFAULT_SETTINGS, SETTINGS_LIMIT_BYTES, SETTINGS_PATH } from "../model/settings.js";
import { invalidSettings, NOT_A_FILE, parseSettings, type SettingsFile, TOO_LARGE } from "../model/settings-file.js";

/** The settings file of a commit or tree. Having none means the defaults. */
export async function settingsAt(git: GitDir, tree: string): Promise<SettingsFile> {
  const [file] = await listFiles(git, tree, [SETTINGS_PATH]);
  if (!file) return { settings: DEFAULT_SETTINGS, problems: [] };
  if (file.path !== SETTINGS_PATH || !isRegularFile(file)) return invalidSettings(NOT_A_FILE);
  const size = (await blobSizes(git, [file.oid])).get(file.oid) ?? 0;
  if (size > SETTINGS_LIMIT_BYTES) return invalidSettings(TOO_LARGE);
  return parseSettings(await readText(git, file.oid));
}
