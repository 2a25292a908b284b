// Decides when a fault is only a guess, because the missing definition could come from a place that cannot be read.

import { posix } from "node:path";
import type { Item, Use } from "../languages/items.js";
import type { Doubt, Location } from "../languages/meaning.js";
import { SELF } from "../languages/routes.js";
import { keyOf } from "../symbols/compare.js";
import { folderOf } from "../symbols/folders.js";
import { wordsIn } from "../symbols/words.js";
import { editedFiles, hasSame, sourceIn } from "./exposure.js";
import type { Fault } from "./fault.js";
import { extendsOutside } from "./item-faults.js";
import type { Resolver } from "./resolver.js";
import type { Parent } from "./sides.js";

const GENERATED = /@generated|DO NOT EDIT|[Aa]uto-?generated/;
const HEADER_LENGTH = 1000;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt)$/;

export interface LostDefinition {
  merged: Resolver;
  /** The parent in which the use is right. */
  sound: Parent;
  /** What the use reaches there. */
  lost?: Location;
}

export function isGuess(fault: Fault, use: Use, loss: LostDefinition): boolean {
  if (use.isUnsure) return true;
  if (fault.kind === "missing" && (mayBeSetElsewhere(fault.name, use, loss) || mayComeFromBuild(loss))) return true;
  // After a rename or a new signature it is no guess: any other definition of that name is not the one that the code
  // meant.
  if (!fault.doubts.some((doubt) => mayReplace(doubt, loss))) return false;
  return !wasRenamed(loss) && !(fault.kind === "arguments" && wasReshaped(loss));
}

/** An import that a wildcard on the same module has made needless. */
export function isCoveredBy(doubt: Doubt, lost: Location | undefined): boolean {
  if (doubt.kind !== "source" || doubt.location.item.form !== "wildcard" || lost?.item.form !== "import") return false;
  return `${doubt.location.item.route},${lost.item.name}` === `${lost.item.route}`;
}

function mayReplace(doubt: Doubt, { merged, sound, lost }: LostDefinition): boolean {
  if (doubt.kind === "open") return true;
  const { path, item } = doubt.location;
  const isNew = !sourceIn(sound, path)?.items.some(({ shape }) => shape.hash === item.shape.hash);
  if (isNew || !lost) return isNew;
  if (doubt.kind === "base") {
    if (!sound.resolver.language.marksOverrides) return true;
    // An interface from outside the tree seldom gives a method a body.
    const mayInherit = item.isAbstract || extendsOutside(merged, doubt.location);
    return mayInherit ? mayOverride(lost.item) : lost.item.isOverride === true;
  }
  // A wildcard from near the same place may pass the name on.
  const place = (item.route ?? []).filter((step) => step !== "prelude").join(".");
  const isImport = lost.item.form === "import" && `${lost.item.route?.join(".")}`.startsWith(`${place}.`);
  return item.form === "wildcard" && isImport;
}

/** `@Override` is optional, so its absence means something only in a class that uses it elsewhere. */
function mayOverride({ form, isOverride, isStatic, visibility, parent }: Item): boolean {
  if (form !== "function" || isStatic || visibility === "private") return false;
  return isOverride === true || parent?.form === "interface" || !parent?.members.some((member) => member.isOverride);
}

function wasReshaped({ merged, sound, lost }: LostDefinition): boolean {
  if (!lost || lost.item.isOverride) return false;
  const isNew = (item: Item) => keyOf(item) === keyOf(lost.item) && !hasSame(sourceIn(sound, lost.path), item);
  return merged.tree.source(lost.path)?.items.some(isNew) ?? false;
}

function wasRenamed({ merged, sound, lost }: LostDefinition): boolean {
  if (!lost || lost.item.isOverride) return false;
  const { path, item } = lost;
  const [before = [], after = []] = [sound.resolver, merged].map(({ tree }) => tree.source(path)?.items);
  const codeOf = ({ owner, body, route, signature }: Item) =>
    `${owner} ${body.hash} ${route} ${signature?.parameters.length}`;
  const isNew = (other: Item) => !before.some((old) => old.name === other.name && old.owner === other.owner);
  const isGone = !after.some((other) => keyOf(other) === keyOf(item));
  if (!isGone || item.kind === "import") return false;
  return after.some((other) => other.kind === item.kind && codeOf(other) === codeOf(item) && isNew(other));
}

/** In a dynamic language, a member that has left a class may now come from a subclass or an assignment. */
function mayBeSetElsewhere(name: string, { route }: Use, { merged, sound, lost }: LostDefinition): boolean {
  const { language, tree } = merged;
  if (!language.isDynamic || lost?.item.parent?.form !== "class") return false;
  return tree.mentioning(editedFiles(sound), name).some((path) => {
    const isNew = (item: Item) => !sourceIn(sound, path)?.items.some((old) => keyOf(old) === keyOf(item));
    const mayGive = ({ parent }: Item) =>
      parent?.form === "class" && (path === lost.path || !isNew(parent)) && (route[0] === SELF || parent.bases?.length);
    const assigned =
      (lost.item.form === "function" ? undefined : tree.text(path))?.match(/(?<!\b(?:self|this))\.\w+ *=(?!=)/g) ?? [];
    return (
      wordsIn(assigned.join()).includes(name) ||
      tree.source(path)?.items.some((item) => item.name === name && mayGive(item) && isNew(item))
    );
  });
}

/** A deleted file may now be generated, and a deleted package may now be a dependency. */
function mayComeFromBuild({ merged: { tree }, sound, lost }: LostDefinition): boolean {
  if (!lost || !sound.fileChanges.some(({ before, after }) => before?.path === lost.path && !after)) return false;
  if (GENERATED.test(sound.resolver.tree.text(lost.path)?.slice(0, HEADER_LENGTH) ?? "")) return true;
  const isBuildChanged = sound.changedPaths.some((path) => BUILD_FILE.test(posix.basename(path)));
  return isBuildChanged && !tree.hasFolder(folderOf(lost.path));
}
