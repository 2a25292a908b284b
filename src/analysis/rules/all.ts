import type { Rule } from "../rule.js";
import { badSettings } from "./bad-settings.js";
import { targetRewritten } from "./target-rewritten.js";
import { textConflict } from "./text-conflict.js";

/** In the order in which their findings are shown. */
export const RULES: Rule[] = [targetRewritten, textConflict, badSettings];
