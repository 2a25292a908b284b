import { folderOf } from "../symbols/folders.js";
import { errorsIn } from "./checker.js";
import { isMissingName } from "./codes.js";
import type { Gaps } from "./dependencies/gaps.js";
import type { Tree } from "./tree.js";

/** A config in such a folder often serves an editor alone, and a fixture may be wrong on purpose. */
const SAMPLES = /(^|\/)(examples?|samples?|bench(marks?)?|playgrounds?|(__)?fixtures(__)?)\//i;

/** Whether no build seems to run a config: it is a sample's, or it is no package's and the target fails it already. */
export function seemsUnused(config: string, target: Tree, gaps: Gaps): boolean {
  if (SAMPLES.test(config)) return true;
  const folder = folderOf(config);
  const project = target.layout.projects.find(({ path }) => path === config);
  if (!project || folder === "" || target.layout.packages.dependencies.has(folder)) return false;
  const files = [...project.files].filter((path) => target.checkerOf(path) === project);
  return errorsIn(target, files, "project").some(
    ({ path, code, isMissingModule }) => gaps.isKnown(path) && !isMissingModule && !isMissingName(code),
  );
}
