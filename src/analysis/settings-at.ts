import type { GitDir } from "../git/git-dir.js";
import { blobSizes, isRegularFile, listFiles, readText } from "../git/trees.js";
import { DEFAULT_SETTINGS, SETTINGS_LIMIT_BYTES } from "../model/settings.js";
import {
  invalidSettings,
  NOT_A_FILE,
  parseSettings,
  SETTINGS_PATHS,
  type SettingsFile,
  savedAs,
  TOO_LARGE,
  TWO_FILES,
} from "../model/settings-file.js";

/** The settings file of a commit or tree. Having none means the defaults. */
export async function settingsAt(git: GitDir, tree: string): Promise<SettingsFile> {
  const files = await listFiles(git, tree, SETTINGS_PATHS);
  const [file] = files;
  const [path, other] = SETTINGS_PATHS.filter((name) => files.some((one) => one.path.startsWith(name)));
  if (!file || path === undefined) return { settings: DEFAULT_SETTINGS, problems: [] };
  if (other !== undefined) return savedAs(other, invalidSettings(TWO_FILES));
  if (file.path !== path || !isRegularFile(file)) return savedAs(path, invalidSettings(NOT_A_FILE));
  const size = (await blobSizes(git, [file.oid])).get(file.oid) ?? 0;
  return savedAs(
    path,
    size > SETTINGS_LIMIT_BYTES ? invalidSettings(TOO_LARGE) : parseSettings(await readText(git, file.oid)),
  );
}
