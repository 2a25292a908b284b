import { execFile } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { promisify } from "node:util";
import type { ProcessIdentity } from "../../model/worktree/claim.js";
import { isWithin } from "../../model/worktree/names.js";

const HAS_PROC = process.platform === "linux";
const PROBE_DEADLINE_MS = 30_000;

export interface FolderUser {
  pid: number;
  name: string;
}

export function processScope(): { boot: string; namespace: string } {
  if (!HAS_PROC) return { boot: "", namespace: "" };
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
  return { boot, namespace: readlinkSync("/proc/self/ns/pid") };
}

/** Undefined once the process has ended, even if its parent has not collected it yet. */
export async function identifyProcess(pid: number): Promise<ProcessIdentity | undefined> {
  const [state = "Z", started = ""] = HAS_PROC ? stateInProc(pid) : await stateByPs(pid);
  return /^[ZX]/.test(state) ? undefined : { pid, started };
}

/** The other processes that stand in the folder, run a program from it, or have a file in it open. */
export async function folderUsers(folder: string): Promise<FolderUser[]> {
  const users = HAS_PROC ? usersInProc(folder) : await usersByLsof(folder);
  return users.filter(({ pid }) => pid !== process.pid);
}

function stateInProc(pid: number): (string | undefined)[] {
  const stat = ifVisible(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The second field is the program's name, which may hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ") ?? [];
  return [fields[0], fields[19]];
}

async function stateByPs(pid: number): Promise<string[]> {
  const line = await probe("ps", ["-o", "stat=", "-o", "lstart=", "-p", String(pid)]);
  return /^\s*(\S+)\s+(.*\S)/.exec(line)?.slice(1) ?? [];
}

function usersInProc(folder: string): FolderUser[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const descriptors = ifVisible(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
    const isUser = ["cwd", "exe", ...descriptors.map((number) => `fd/${number}`)].some((link) => {
      const target = ifVisible(() => readlinkSync(`/proc/${pid}/${link}`));
      return target?.startsWith("/") && isWithin(folder, target);
    });
    const name = isUser ? ifVisible(() => readFileSync(`/proc/${pid}/comm`, "utf8").trim()) : undefined;
    return name === undefined ? [] : { pid: Number(pid), name };
  });
}

async function usersByLsof(folder: string): Promise<FolderUser[]> {
  const records = (await probe("lsof", ["-nPw", "-Fpcn"])).split(/^p/m).map((record) => record.split("\n"));
  return records
    .filter((lines) => lines.some((line) => line.startsWith("n/") && isWithin(folder, line.slice(1))))
    .map(([pid, name = ""]) => ({ pid: Number(pid), name: name.slice(1) }));
}

async function probe(program: string, args: string[]): Promise<string> {
  const env = { PATH: process.env.PATH, LC_ALL: "en_US.UTF-8", TZ: "UTC" };
  const options = { cwd: "/", env, timeout: PROBE_DEADLINE_MS, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    // Both programs exit 1 when they find nothing.
    if (error.code === 1) return { stdout: String(error.stdout) };
    throw error;
  });
  return stdout;
}

/** A process may end while we read about it, and another user's is closed to us. */
function ifVisible<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
