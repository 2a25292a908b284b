import * as say from "../../messages/findings/declarations.js";
import type { Reference } from "../../model/declarations/references.js";
import { searchTree } from "../declared/definitions.js";
import { mentionsIn, referencesIn } from "../declared/mentions.js";
import type { Merge } from "../merge.js";
import type { Rule } from "../rule.js";
import { definitionBlobs, hasOutline } from "../symbols/readers.js";
import { languageOf } from "../unchecked-languages.js";

/** A misspelt dependency protects nothing, and its author would never know. */
export const unknownName: Rule = {
  name: "unknown-name",
  async check(merge) {
    let unknown = merge.declared ? referencesIn(merge.declared) : [];
    for (const tree of [merge.tree, merge.base]) unknown = await missingFrom(merge, tree, unknown);
    const names = unknown.map(({ text }) => text);
    return {
      observations: names.length > 0 ? [{ ...say.unknownName(names), causes: [], identity: names.join("\n") }] : [],
    };
  },
};

async function missingFrom({ git }: Merge, tree: string, references: Reference[]): Promise<Reference[]> {
  if (references.length === 0) return [];
  const { hasPath, filesMentioning } = await mentionsIn(git, tree, references);
  // Where no definitions can be read, any mention of the name counts.
  const isMentioned = (reference: Reference) =>
    filesMentioning(reference).some(
      (path) => !hasOutline(path) && (reference.within !== undefined || languageOf(path)),
    );
  const left = references.filter((reference) => !hasPath(reference) && !isMentioned(reference));
  if (!left.some((reference) => filesMentioning(reference).some(hasOutline))) return left;
  const definitionsOf = await searchTree(git, definitionBlobs(git), tree, left);
  return left.filter((reference) => definitionsOf(reference).length === 0);
}
