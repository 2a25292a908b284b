import type { GitDir } from "../git/git-dir.js";
import { blobSizes, isRegularFile, listFiles, readText } from "../git/trees.js";
import { DEFAULT_SETTINGS, SETTINGS_LIMIT_BYTES, SETTINGS_PATH } from "../model/settings.js";
import { invalidSettings, parseSettings, type SettingsFile } from "../model/settings-file.js";

/** The settings file of a commit or tree. Having none means the defaults. */
export async function settingsAt(git: GitDir, tree: string): Promise<SettingsFile> {
  const [file] = await listFiles(git, tree, [SETTINGS_PATH]);
  if (!file) return { settings: DEFAULT_SETTINGS, problems: [] };
  if (file.path !== SETTINGS_PATH || !isRegularFile(file)) {
    return invalidSettings({ line: 1, message: "expected a file, not a link or a folder" });
  }
  const size = (await blobSizes(git, [file.oid])).get(file.oid) ?? 0;
  if (size > SETTINGS_LIMIT_BYTES) {
    return invalidSettings({ line: 1, message: `the file is over the limit of ${SETTINGS_LIMIT_BYTES / 1024} KB` });
  }
  return parseSettings(await readText(git, file.oid));
}
