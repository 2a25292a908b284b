import type { GitDir } from "../git/git-dir.js";
import type { TargetName } from "../messages/findings/phrases.js";
import type { Declaration, DeclarationProblem } from "../model/declarations/declaration.js";
import type { PackageAccess } from "../model/packages.js";
import { type VerdictSettings, verdictPartOf } from "../model/settings.js";
import type { SettingsProblem } from "../model/settings-file.js";
import type { PackageSupply } from "../packages/supply.js";

/** Everything that a verdict depends on. It is plain data: its JSON is the verdict's cache key. */
export interface Question {
  git: GitDir;
  target: string;
  head: string;
  targetName: TargetName;
  settings: VerdictSettings;
  /** What is wrong with the settings file that is in force. */
  settingsProblems: SettingsProblem[];
  /** Whether the settings file is read from this target, so that the merge can break or mend it. */
  targetHoldsSettings: boolean;
  /** Commits that the target once held: tips that were replaced, and a merge-base recorded earlier. */
  formerTips: string[];
  /** Heads whose changes reached the target as other commits. */
  squashedHeads: string[];
  /** Where the branch has stood before, oldest first. Nothing else shows that it was rebased. */
  earlierHeads: string[];
  /** What the author wrote outside the commits: the pull request's title and body. */
  description: string;
  declared?: Declared;
  packageAccess?: PackageAccess;
  /** Set by whoever runs the analysis. Without it no package is read. */
  supply?: PackageSupply;
}

type Essentials = Pick<Question, "git" | "target" | "head" | "targetName" | "settings">;

/** Every question is built here. What a caller has no record of, such as former tips, is taken to be empty. */
export function questionOf(known: Essentials & Partial<Question>): Question {
  return {
    ...{ settingsProblems: [], targetHoldsSettings: false, description: "" },
    ...{ formerTips: [], squashedHeads: [], earlierHeads: [] },
    ...known,
    settings: verdictPartOf(known.settings),
  };
}

/** The same question about git's own merge. */
export function withoutSettling(question: Question): Question {
  return { ...question, settings: { ...question.settings, resolve: "off" } };
}

/** The part of a declaration that bears on a verdict. */
export interface Declared extends Pick<Declaration, "files" | "symbols" | "dependencies" | "reverts"> {
  problems: DeclarationProblem[];
  /** Where it was read from, if not from a pull request. */
  file?: string;
}

export function declaredIn(
  { files, symbols, dependencies, reverts }: Declaration,
  problems: DeclarationProblem[] = [],
): Declared {
  return { files, symbols, dependencies, reverts, problems };
}
