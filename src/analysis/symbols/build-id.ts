import { readFileSync } from "node:fs";

let id: string | undefined;

/** A hash of the Guard's own source. What one version has computed and stored, another must not trust. */
export function buildId(): string {
  // This path reaches the build's stamp from src/ and from dist/ alike.
  id ??= readFileSync(new URL("../../../dist/.stamp", import.meta.url), "utf8");
  return id;
}
