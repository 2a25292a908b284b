import type { Lookup } from "./lock-file.js";

/** Yarn 1 and later. An entry is headed by each `name@range` that it serves. */
export function yarnLookup(text: string): Lookup {
  const versions = new Map<string, string>();
  for (const [, heading = "", version = ""] of text.matchAll(/^([^\s#].*):\r?\n {2}version:? "?([^"\s]+)/gm)) {
    const isLink = heading.includes("@workspace:");
    if (!isLink) for (const descriptor of heading.replaceAll('"', "").split(", ")) versions.set(descriptor, version);
  }
  return (_, name, range) => versions.get(`${name}@${range}`) ?? versions.get(`${name}@npm:${range}`);
}
