import type { Cause, Place } from "../../model/verdict.js";
import { code, listed, plural } from "../text.js";
import { adaptation, type ChangedDefinition, deed, newSignature, placesNamed } from "./changes.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";
import { placeOf } from "./summary.js";

export type FaultKind =
  | "missing"
  | "hidden"
  | "arguments"
  | "results"
  | "type"
  | "fields"
  | "cases"
  | "unimplemented"
  | "unhandled"
  | "duplicate"
  | "unused";

export interface BrokenReference {
  kind: FaultKind;
  name: string;
  /** The fields, variants, methods or exceptions that the code leaves out. */
  lacks?: string[];
  places: Place[];
  changedBy: "head" | "target";
  change?: ChangedDefinition;
  isGuess: boolean;
}

export function brokenReference(broken: BrokenReference, causes: Cause[], target: TargetName): Wording {
  const { places, change, isGuess, kind } = broken;
  const others =
    places.length > 1 && kind !== "duplicate" ? ` It breaks ${plural(places.length - 1, "other line")} too.` : "";
  const reading = kind === "duplicate" || kind === "unused" ? "" : newSignature(change);
  const doubt = isGuess ? " This is a guess, since not all that it depends on can be read." : "";
  return {
    message: `${clash(broken, causeNames(causes, target))} Merged, ${effect(broken)}.${others}${reading}${doubt}`,
    next: mergeAndMend(target, mend(broken)),
  };
}

function clash({ kind, name, change, changedBy, places }: BrokenReference, other: string): string {
  if (kind === "duplicate") return `This branch and ${other} both define ${code(name)}.`;
  if (kind === "unused") return `This branch and ${other} each removed uses of ${code(name)}.`;
  if (!change) return `This branch and ${other} both changed what ${code(places[0]?.path ?? "")} relies on.`;
  if (changedBy === "head") return `This branch ${deed(change)}, and ${other} has code that does not fit that.`;
  return `${other.replace(/^commit/, "Commit")} ${deed(change)}, and this branch has code that does not fit that.`;
}

function effect({ kind, name: word, lacks = [], places }: BrokenReference): string {
  const [name, at, left] = [code(word), code(placeOf(places[0] ?? {})), listed(lacks.map(code))];
  return {
    missing: `${name} is not defined where ${at} uses it`,
    hidden: `${name} is not visible from ${at}`,
    arguments: `the arguments at ${at} do not match the parameters of ${name}`,
    results: `${at} expects another number of results from ${name}`,
    type: `a value at ${at} is not of the type that is expected there`,
    fields: left ? `the ${name} at ${at} lacks ${left}` : `the ${name} at ${at} has the wrong number of fields`,
    cases: `the match on ${name} at ${at} does not cover ${left}`,
    unimplemented: `the type at ${at} does not implement ${left}`,
    unhandled: `the call of ${name} at ${at} does not handle ${left}`,
    duplicate: `it is defined twice, at ${listed(places.map((place) => code(placeOf(place))))}`,
    unused: `nothing uses it at ${at}, which the compiler refuses`,
  }[kind];
}

function mend({ kind, name, lacks = [], change, places }: BrokenReference): string {
  const [where, left] = [placesNamed(places), listed(lacks.map(code))];
  if (kind === "duplicate") return `keep one ${code(name)} or rename yours`;
  if (kind === "unused") return `remove ${code(name)} at ${where}`;
  if (left)
    return `${kind === "unimplemented" ? "implement" : kind === "fields" ? "give" : "handle"} ${left} at ${where}`;
  if (change?.isImport && change.path === places[0]?.path) return `import ${code(name)} again in ${code(change.path)}`;
  return change ? adaptation(change, places) : `correct the use of ${code(name)} at ${where}`;
}

export function doesNotParse(language: string): string {
  return `It does not parse as ${language}, so what it defines and uses is unknown.`;
}
