// The git that judges has none of the user's credentials, so it cannot fetch an object when it finds one missing.
import { gitAsUser, type UserDir, userLines } from "./as-user.js";
import { transferOptions } from "./remote.js";
import { retryOnWorktreeRace } from "./run.js";

/** Twice as far as any rule looks back from where a branch began. */
const EARLIER_LANDINGS = 100;

/** Fetches what a partial clone lacks of the tip and the heads since they first parted, and of the landings before that. */
export async function fetchForMerge(home: UserDir, tip: string, heads: string[]): Promise<void> {
  const own = new Set(await userLines(home, ["rev-list", "--boundary", ...heads, `^${tip}`, "--"]));
  const boundary = [...own].filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  const forks = [...boundary, ...heads.filter((head) => !own.has(head))];
  const [start = tip] = await userLines(home, ["merge-base", "--octopus", tip, ...forks], { allowExit: [1] });
  const ranges = [
    [tip, ...heads, `^${start}`],
    ["--first-parent", `--max-count=${EARLIER_LANDINGS + 1}`, start],
  ];
  const missing = async (...flags: string[]): Promise<string[]> => [
    ...new Set((await Promise.all(ranges.map((range) => missingIn(home, [...flags, ...range])))).flat()),
  ];
  if ((await missing()).length === 0) return;
  // Trees come first, and alone: a remote leaves out a wanted file that it also meets under a wanted tree.
  await fetchPromised(home, await missing("--filter=blob:none"));
  await fetchPromised(home, await missing());
}

async function missingIn(home: UserDir, range: string[]): Promise<string[]> {
  const lines = await userLines(home, ["rev-list", "--objects", "--quiet", "--missing=print", ...range, "--"]);
  return lines.map((line) => line.slice("?".length));
}

/** In one request, and otherwise as git does it for a single object. */
async function fetchPromised(home: UserDir, objects: string[]): Promise<void> {
  const query = ["config", "--name-only", "--get-regexp", "^remote\\..+\\.(promisor|partialclonefilter)$"];
  const [key] = await userLines(home, query, { allowExit: [1] });
  if (key === undefined || objects.length === 0) return;
  const remote = key.slice("remote.".length, key.lastIndexOf("."));
  const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--filter=blob:none"];
  const options = transferOptions({ url: remote }, { "fetch.negotiationAlgorithm": "noop" });
  const input = `${objects.join("\n")}\n`;
  await retryOnWorktreeRace(() => gitAsUser(home, ["fetch", ...flags, "--stdin", "--", remote], { ...options, input }));
}
