// What each fault does to a landing that has been caught. Each ends with the fault lifted, and says what it did.
import { setTimeout as delay } from "node:timers/promises";
import { FLUSH, onBand, packet } from "../sandbox/git/packets.js";
import { fillDisk, freeDisk } from "./disk.js";
import { LEASE_MS } from "./fleet.js";
import type { Lane } from "./lane.js";
import type { Member } from "./member.js";
import type { Fault, FaultKind } from "./schedule.js";
import type { HeldRequest } from "./trap.js";
import { until } from "./until.js";

const TAKEOVER_WITHIN_MS = 60_000;
/** The Guard gives a silent remote a minute. */
const GIVES_UP_WITHIN_MS = 120_000;
const FAILED_WRITE = /EFBIG|SIGXFSZ|too large|size limit|SQLITE_(IOERR|FULL)|disk I\/O|signal 25|Command failed: git/i;

type Strike = (lane: Lane, held: HeldRequest, fault: Fault) => Promise<string>;

/** These hit every repository, so they take turns. The others hit one, and overlap with anything. */
export const FLEET_FAULTS = {
  async kill(lane, held, fault) {
    const victim = victimOf(lane, held, fault);
    const role = await roleOf(lane, victim, () => victim.kill());
    await lane.withdrawFor(fault);
    const isOrphaned = fault.form >= 0.5;
    if (!isOrphaned) await held.answer("disconnect");
    await victim.start();
    // What the dead process had sent takes effect after its successor has begun.
    if (isOrphaned) await lane.movesOn(held, 2 * LEASE_MS);
    return role;
  },

  async freeze(lane, held, fault) {
    const victim = victimOf(lane, held, fault);
    const { fence } = await lane.progress();
    const role = await roleOf(lane, victim, () => victim.signal("SIGSTOP"));
    try {
      // Either the answer waits for it in its socket, and goes stale there, or the request is acted on late.
      if (fault.form < 0.5) await held.answer();
      await delay(LEASE_MS * 1.1);
      if (role !== HOLDER || lane.fleet.workers.length === 1) return role;
      const isTaken = await until(async () => (await lane.progress()).fence > fence, TAKEOVER_WITHIN_MS);
      if (isTaken) await lane.movesOn(held, TAKEOVER_WITHIN_MS);
      await lane.noteSettlements();
      return isTaken ? `${role}, and the other worker took the lease` : `${role}, and nobody took the lease`;
    } finally {
      victim.signal("SIGCONT");
    }
  },

  async "full-disk"(lane, held, fault) {
    const victim = victimOf(lane, held, { ...fault, victim: fault.victim * WORKERS_SHARE });
    const { pid, log } = victim;
    if (pid === undefined) return DOWN;
    const hasFailed = () => FAILED_WRITE.test(victim.log.slice(log.length));
    try {
      await fillDisk(pid);
      await held.answer();
      await until(hasFailed, LEASE_MS);
      await delay(fault.form * 1.2 * LEASE_MS);
    } finally {
      if (victim.pid === pid) await freeDisk(pid);
    }
    return hasFailed() ? "a write failed" : "no failed write was logged";
  },

  async "redis-flush"({ fleet }) {
    await fleet.redis?.flush();
    return "emptied";
  },

  async "redis-restart"({ fleet }, held, { form }) {
    await fleet.redis?.restart(() => goOnWithout(held, form));
    return "restarted";
  },

  async "postgres-restart"({ fleet }, held, { form }) {
    await fleet.postgres?.restart(() => goOnWithout(held, form));
    return "restarted";
  },
} satisfies Partial<Record<FaultKind, Strike>>;

export const FAULTS: Record<FaultKind, Strike> = {
  ...FLEET_FAULTS,

  async "hung-git"(lane, held, { form }) {
    if (form < 0.94) return delay(LEASE_MS * (1.1 + form / 2), "silent for more than a lease");
    if (!(await until(() => held.signal.aborted || lane.isStopped, GIVES_UP_WITHIN_MS)))
      throw new Error("The Guard never gave up on git.");
    await held.answer("disconnect");
    return "silent until git gave up";
  },

  async "lost-reply"(lane, held, { stage }) {
    await held.answer("disconnect");
    if (stage === "branching") {
      await held.apply();
      return "of the push of a test branch";
    }
    if (stage !== "uploading") return stage === "pushed" ? "of an accepted push" : "of the verifying fetch";
    await lane.movesOn(held, 2 * LEASE_MS);
    const isAccepted = (await (await held.apply()).text()).includes("ok refs/heads/main");
    return `of a push that arrived late, and was ${isAccepted ? "accepted" : "refused"}`;
  },

  async "false-reply"({ project }, held) {
    project.notes.falselyAccepted.push(held.progress.attempt?.end ?? "");
    const status = Buffer.concat([packet("unpack ok\n"), packet("ok refs/heads/main\n"), FLUSH]);
    const headers = { "Content-Type": "application/x-git-receive-pack-result" };
    await held.answer(new Response(Buffer.concat([...onBand(1, status), FLUSH]), { headers }));
    return "a push was acknowledged and thrown away";
  },

  /** The push's connection is cut. The remote acts on it later, with a rewind between it and the push that replaces it. */
  async "late-push"(lane, held, { form }) {
    const { project } = lane;
    const tip = await project.tip();
    const stage = form < 0.5 ? "uploading" : form < 0.75 ? "built" : "reporting";
    const replacement = await lane.catchAfter(stage, () => held.answer("disconnect"));
    if (!replacement) return "it never arrived, since no other push followed";
    try {
      if (stage === "reporting") await project.resetMain(tip);
      if (!(await (await held.apply()).text()).includes("ok refs/heads/main")) return "it arrived, and was refused";
      if (stage !== "reporting") await project.resetMain(tip);
      return `it was accepted with its replacement at \`${stage}\``;
    } finally {
      await replacement.answer();
    }
  },

  async "push-to-main"({ project }, _, fault) {
    await project.pushToMain();
    return sideOfPush(fault);
  },

  async "rewind-main"({ project }, _, fault) {
    await project.rewindMain();
    return sideOfPush(fault);
  },

  async "delete-main"(lane, held, fault) {
    const tip = await lane.deleteMain();
    await held.answer();
    await lane.movesOn(held, TAKEOVER_WITHIN_MS);
    await lane.project.restoreMain(tip);
    return sideOfPush(fault);
  },
};

const WORKERS_SHARE = 0.8;
const HOLDER = "it held the lease";
const DOWN = "struck nothing: the process was down";

/** Mostly the holder of the lease. */
function victimOf({ fleet: { webs, workers } }: Lane, { progress }: HeldRequest, { victim }: Fault): Member {
  const any = (members: Member[]) => members[Math.floor(victim * 1000) % members.length];
  if (victim >= WORKERS_SHARE) return any(webs);
  return workers.find(({ pid }) => pid !== undefined && pid === progress.holder) ?? any(workers);
}

/** What the process was to the landing, by the lease as the strike left it. */
async function roleOf(lane: Lane, victim: Member, strike: () => unknown): Promise<string> {
  const { pid } = victim;
  if (pid === undefined) return DOWN;
  await strike();
  if ((await lane.progress()).holder === pid) return HOLDER;
  return lane.fleet.workers.includes(victim) ? "it did not hold that lease" : "a web process";
}

/** The landing carries on while a server is away, for up to a little more than a lease. */
async function goOnWithout(held: HeldRequest, form: number): Promise<void> {
  await held.answer();
  await delay(LEASE_MS * (0.2 + form));
}

function sideOfPush({ stage }: Fault): string {
  return stage === "pushed" || stage === "verifying" ? "between the push and Done" : "before the push arrived";
}
