import { PackagesWanted } from "../packages/supply.js";
import { type Analysis, applyRules, type Progress } from "./apply-rules.js";
import type { Question } from "./question.js";
import { RULES } from "./rules/all.js";
import type { MissingPackages } from "./with-packages.js";

/** Every rule, once, with the packages that are at hand. It uses no network. */
export async function analyse(
  question: Question,
  onProgress?: (progress: Progress) => void,
): Promise<Analysis | MissingPackages> {
  try {
    return await applyRules(RULES, question, onProgress);
  } catch (error) {
    if (error instanceof PackagesWanted) return { wanted: error.wanted };
    throw error;
  }
}
