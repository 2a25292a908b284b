// A full disk that needs no root and touches nothing else: a limit of 0 on the size of the files that a process writes.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

export function fillDisk(pid: number): Promise<void> {
  return limitFiles(pid, "0");
}

export function freeDisk(pid: number): Promise<void> {
  return limitFiles(pid, "unlimited");
}

/** A parent goes before its children, so one that is started meanwhile inherits the new limit. */
async function limitFiles(pid: number, bytes: string): Promise<void> {
  try {
    await promisify(execFile)("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);
  } catch (error) {
    if (!/No such process/.test(String(error))) throw error;
  }
  for (const child of await childrenOf(pid)) await limitFiles(child, bytes);
}

async function childrenOf(pid: number): Promise<number[]> {
  const listed = await readFile(`/proc/${pid}/task/${pid}/children`, "utf8").catch(() => "");
  return listed.split(" ").filter(Boolean).map(Number);
}
