import { execFileSync } from "node:child_process";

const [major, minor] = execFileSync("git", ["version"]).toString().match(/\d+/g).map(Number);

/** For what only a newer git can do. CI runs such tests on a current one. */
export function gitIsAtLeast(wantedMajor: number, wantedMinor: number) {
  return major * 1000 + minor >= wantedMajor * 1000 + wantedMinor;
}
