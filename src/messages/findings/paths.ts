import type { Cause } from "../../model/verdict.js";
import { code } from "../text.js";
import { causeNames, type TargetName, type Wording } from "./phrases.js";

interface Collision {
  own: string;
  rival: string;
  areFolders: boolean;
}

/** The advice is to rename first: on a disk that ignores case, a merge would write one file over the other. */
export function caseCollision({ own, rival, areFolders }: Collision, causes: Cause[], target: TargetName): Wording {
  const difference = own.normalize() === rival.normalize() ? "Unicode form" : "letter case";
  const effect = areFolders ? "makes one folder of them, and Linux two" : "can hold only one of them";
  return {
    message:
      `This branch adds ${code(own)}, and ${causeNames(causes, target)} added ${code(rival)}. ` +
      `They differ only in ${difference}, so a checkout on macOS or Windows ${effect}.`,
    next: areFolders
      ? `Move this branch's files from ${code(own)} to ${code(rival)} with \`git mv\`, update what refers to them, commit and push.`
      : `Give ${code(own)} another name with \`git mv\`, update what refers to it, commit and push.`,
  };
}
