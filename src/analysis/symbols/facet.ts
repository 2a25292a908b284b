import { hash } from "node:crypto";
import type { Facet } from "./outline.js";

export function digest(text: string): string {
  return text === "" ? "" : hash("md5", text, "base64");
}

export function plainFacet(text: string, uses: Partial<Facet> = {}): Facet {
  return { hash: digest(text), names: [], members: [], accessed: [], modules: [], ...uses };
}
