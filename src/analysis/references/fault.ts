import type { FaultKind } from "../../messages/findings/references.js";
import type { Doubt, Location } from "../languages/meaning.js";

/** Something that one tree's compiler or runtime would reject. */
export interface Fault {
  kind: FaultKind;
  /** What the code calls the thing that it gets wrong. */
  name: string;
  /** The fields, variants, methods or exceptions that it leaves out. */
  lacks?: string[];
  /** The definitions that it does not fit, the most telling first. */
  against: Location[];
  doubts: Doubt[];
}
