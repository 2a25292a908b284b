import type { GitDir } from "../git/git-dir.js";
import { blobSizes, readText } from "../git/objects.js";
import { isRegularFile, listFiles } from "../git/trees.js";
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

/** Whatever stands at one of the settings file's paths. A link or a folder has no `file`. */
interface SettingsCandidate {
  file?: { size: number; read(): Promise<string> };
}

/** The settings file of a commit or tree. Having none means the defaults. */
export async function settingsAt(git: GitDir, tree: string): Promise<SettingsFile> {
  const entries = await listFiles(git, tree, SETTINGS_PATHS);
  const found = await findSettings(async (path) => {
    const entry = entries.find((candidate) => candidate.path.startsWith(path));
    if (entry?.path !== path || !isRegularFile(entry)) return entry && {};
    const size = (await blobSizes(git, [entry.oid])).get(entry.oid) ?? 0;
    return { file: { size, read: () => readText(git, entry.oid) } };
  });
  return found ?? { settings: DEFAULT_SETTINGS, problems: [] };
}

/** `lookUp` reads a path, from git or from the host. Undefined if there is no settings file. */
export async function findSettings(
  lookUp: (path: string) => Promise<SettingsCandidate | undefined>,
): Promise<SettingsFile | undefined> {
  let found: SettingsFile | undefined;
  for (const path of SETTINGS_PATHS) {
    const candidate = await lookUp(path);
    if (candidate) found = savedAs(path, found ? invalidSettings(TWO_FILES) : await settingsIn(candidate));
  }
  return found;
}

async function settingsIn({ file }: SettingsCandidate): Promise<SettingsFile> {
  if (!file) return invalidSettings(NOT_A_FILE);
  return file.size > SETTINGS_LIMIT_BYTES ? invalidSettings(TOO_LARGE) : parseSettings(await file.read());
}
