// What a language's analysis hands to the rules that warn, whichever language it is.
import type { Place } from "../../model/verdict.js";
import type { Blobs } from "./blobs.js";
import type { SymbolChange } from "./compare.js";

/** A definition that the target changed, with the head's new uses of it in the merged tree. */
export interface UsedChange {
  change: SymbolChange;
  blobs: Blobs;
  places: Place[];
  isRemoved: boolean;
  /** Its type reaches the branch through a package. */
  isHidden: boolean;
}

/** A definition that both sides edited. The change is from the head to the merged tree. */
export interface EditedTwice {
  change: SymbolChange;
  blobs: Blobs;
  /** As the merged tree has it. */
  code: string;
}
