import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { bindingsOn } from "../rules/in-force.js";
import { ruleOnPush } from "../rules/refusals.js";
import { lacksWorkflows } from "../rules/workflow-files.js";
import type { Actor, Hub } from "../state/model.js";
import type { BackendCall } from "./backend.js";
import { NO_COMMIT } from "./history.js";
import { FLUSH, onBand, packet, readPackets } from "./packets.js";
import { feedGit } from "./run-git.js";

export interface Screening {
  /** The reason for each ref that must not move. */
  declined: Map<string, string>;
  remarks: string;
  sideBand: boolean;
}

/** Holds an uploaded push against the rules before git sees it. A hook could not choose the words of its refusal. */
export async function screenPush(hub: Hub, { request, repository }: BackendCall, upload: string, actor: Actor) {
  const unchecked = !lacksWorkflows(actor);
  if (unchecked && repository.rulesets.length + repository.protections.size === 0) return undefined;
  const stored = await readFile(upload);
  const { packets, rest: pack } = readPackets(request.headers.get("content-encoding") ? gunzipSync(stored) : stored);
  const lines = packets.map(String).filter((line) => !line.startsWith("shallow "));
  const capabilities = lines[0]?.split("\0")[1]?.trim().split(" ") ?? [];
  const commands = lines.map((line) => {
    const [before = "", after = "", ref = ""] = line.split(/[ \0\n]/);
    return { before, after, ref };
  });
  // Git itself refuses a command that has lost a race.
  const judged = commands
    .filter(({ ref, before }) => before === (repository.refs.get(ref) ?? NO_COMMIT))
    .filter(({ ref }) => !unchecked || bindingsOn(repository, ref).length > 0);
  if (judged.length === 0) return undefined;
  if (pack.length > 0) await feedGit(repository.gitDir, ["unpack-objects", "-q"], pack);

  const screening: Screening = { declined: new Map(), remarks: "", sideBand: capabilities.includes("side-band-64k") };
  for (const command of judged) {
    const { remarks, declined } = await ruleOnPush(hub, { repository, actor, ...command });
    screening.remarks += remarks;
    if (declined) screening.declined.set(command.ref, declined);
  }
  if (screening.declined.size > 0 && capabilities.includes("atomic")) {
    for (const { ref } of commands)
      screening.declined.set(ref, screening.declined.get(ref) ?? "atomic transaction failed");
  }
  return screening;
}

/** Git was told that the declined refs are hidden. This puts GitHub's words in place of its own. */
export function reword(report: Buffer, { declined, remarks, sideBand }: Screening): Buffer {
  const bands = sideBand ? readPackets(report).packets : [];
  const status = sideBand
    ? Buffer.concat(bands.filter((band) => band[0] === 1).map((band) => band.subarray(1)))
    : report;
  const lines = readPackets(status).packets.map((line) => {
    const [outcome, ref = ""] = String(line).split(" ");
    return packet(outcome === "ng" && declined.has(ref) ? `ng ${ref} ${declined.get(ref)}\n` : line);
  });
  const reworded = Buffer.concat([...lines, FLUSH]);
  if (!sideBand) return reworded;
  const others = bands.filter((band) => band[0] !== 1).map(packet);
  return Buffer.concat([...others, ...onBand(2, Buffer.from(remarks)), ...onBand(1, reworded), FLUSH]);
}
