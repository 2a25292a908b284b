import type { Rule } from "../rule.js";
import { untilFixed } from "../updates/until-fixed.js";
import { badDeclaration } from "./bad-declaration.js";
import { badSettings } from "./bad-settings.js";
import { brokenLockfile } from "./broken-lockfile.js";
import { brokenReference } from "./broken-reference.js";
import { caseCollision } from "./case-collision.js";
import { conflictMarker } from "./conflict-marker.js";
import { declaredDependency } from "./declared-dependency.js";
import { duplicateKey } from "./duplicate-key.js";
import { inferredDependency } from "./inferred-dependency.js";
import { migrationCollision } from "./migration-collision.js";
import { partialReland } from "./partial-reland.js";
import { releasedSection } from "./released-section.js";
import { sameSymbol } from "./same-symbol.js";
import { sameVersion } from "./same-version.js";
import { silentRevert } from "./silent-revert.js";
import { strayGitlink } from "./stray-gitlink.js";
import { straySymlink } from "./stray-symlink.js";
import { targetRewritten } from "./target-rewritten.js";
import { textConflict } from "./text-conflict.js";
import { typeConflict } from "./type-conflict.js";
import { typeError } from "./type-error.js";
import { unknownName } from "./unknown-name.js";

/** In the order in which they run and are shown. A time or memory limit loses the rest, so costly ones go last. */
export const RULES: Rule[] = [
  targetRewritten,
  textConflict,
  badSettings,
  badDeclaration,
  conflictMarker,
  strayGitlink,
  straySymlink,
  untilFixed(caseCollision),
  untilFixed(migrationCollision),
  silentRevert,
  partialReland,
  untilFixed(duplicateKey),
  untilFixed(brokenLockfile),
  untilFixed(releasedSection),
  untilFixed(sameVersion),
  declaredDependency,
  unknownName,
  untilFixed(typeConflict),
  typeError,
  untilFixed(brokenReference),
  inferredDependency,
  sameSymbol,
];
