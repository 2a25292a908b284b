// A repository's branches, as the pipeline sees pull requests.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { subjectOfCommit } from "../git/pre-push.js";
import { movesIn, type Reflogs, readReflogs } from "../git/reflog.js";
import { type Ref, readRefs } from "../git/user-refs.js";
import { branchSubject, type Card } from "../model/card.js";
import type { Facts, PullSnapshot } from "../model/facts.js";
import { liveCards } from "../store/cards.js";
import { holdSharedLock, isSharedLockHeld } from "../store/file-lock.js";
import { localRefOf } from "./destination.js";
import { hookSwitches } from "./hook-switches.js";
import type { LocalRepository } from "./local-repository.js";

type LandRequest = Pick<Card, "subject" | "head">;

/** What a request asks of the pre-push hook: to be skipped, or to run with the switches that this process has. */
export type HookTerm = "no-verify" | "switches";

/** Lets a request for this head stand, until the answer is called or the process ends. Its terms last no longer. */
export async function awaitLanding(
  local: LocalRepository,
  asked: LandRequest & { noVerify?: boolean },
): Promise<() => Promise<void>> {
  const leaveTerm = await holdSharedLock(...presenceOf(local, asked, asked.noVerify ? "no-verify" : "switches"));
  const leave = await holdSharedLock(...presenceOf(local, asked));
  return () => leave().then(leaveTerm);
}

export function isAwaited(local: LocalRepository, asked: LandRequest, term?: HookTerm): Promise<boolean> {
  return isSharedLockHeld(...presenceOf(local, asked, term));
}

function presenceOf(
  { workspace, repositoryId }: LocalRepository,
  asked: LandRequest,
  term?: HookTerm,
): [folder: string, topic: string] {
  const detail = term === "switches" ? JSON.stringify(hookSwitches(workspace.home.env)) : term;
  const topic = `${repositoryId} ${asked.subject} ${asked.head}${detail === undefined ? "" : ` ${detail}`}`;
  return [join(workspace.folder, "waiting"), topic];
}

/** The head of each worktree's branch. */
export async function checkedOutHeads({ workspace }: LocalRepository): Promise<Map<string, string>> {
  return headsOf(await listCheckouts(workspace.repository));
}

function headsOf(checkouts: Checkout[]): Map<string, string> {
  return new Map(checkouts.flatMap(({ branch, head }) => (branch === null || head === null ? [] : [[branch, head]])));
}

/** The open branches, with what was read to list them. */
export interface BranchListing {
  open: PullSnapshot[];
  checkouts: Checkout[];
  reflogs: Reflogs;
}

/** The target's own branch is among them if it is checked out: its unpushed commits must not ride in either. */
export async function listBranches(local: LocalRepository): Promise<BranchListing> {
  const { store, repository, home } = local.workspace;
  const [cards, checkouts] = await Promise.all([liveCards(store.db, local.repositoryId), listCheckouts(repository)]);
  const heads = headsOf(checkouts);
  for (const { branch, head, request } of cards) if (request && !heads.has(branch)) heads.set(branch, head);
  const reflogs = await readReflogs(home, [...heads.keys()]);
  const open = [...heads].map(([branch, head]) => ({
    ...snapshotOfBranch(local, branch, head),
    moves: movesIn(reflogs, branch),
  }));
  return { open, checkouts, reflogs };
}

type RefReader = (name: string) => Promise<Ref | undefined>;

/** Reads each ref afresh. Those who ask at the same time, as a chain's cards do, share one git process. */
export function refReader({ workspace }: LocalRepository): RefReader {
  const wanted: string[] = [];
  let next: Promise<Map<string, Ref>> | undefined;
  return async (name) => {
    wanted.push(name);
    next ??= setImmediate().then(() => {
      next = undefined;
      return readRefs(workspace.home, wanted.splice(0));
    });
    return (await next).get(name);
  };
}

/** A branch is open while it has a worktree, or while someone waits for it to land. */
export async function readBranch(
  local: LocalRepository,
  subject: string,
  readRef: RefReader,
  known?: Card,
): Promise<Facts | undefined> {
  const branch = subject.slice(branchSubject("").length);
  const ref = branch === local.target ? undefined : await readRef(`refs/heads/${branch}`);
  if (!ref) return undefined;
  local.clone.noteWhole(ref.commit);
  const awaited = await isAwaited(local, { subject, head: ref.commit });
  const isOpen = awaited || (await checkedOutHeads(local)).has(branch);
  const readAt = Date.now();
  // A head keeps its title, since none of its commits is its own once it has landed.
  const title = known?.head === ref.commit ? known.title : await titleOf(local, branch, ref.commit);
  return {
    ...snapshotOfBranch(local, branch, ref.commit),
    ...{ title, description: "", author: null },
    ...{ fork: false, draft: false, held: false, hasComments: false, mergedAs: null },
    awaited,
    closedAt: isOpen ? null : readAt,
    readAt,
  };
}

/** The subject of the branch's own last commit. */
async function titleOf(local: LocalRepository, branch: string, head: string): Promise<string> {
  const { workspace, target } = local;
  return (await subjectOfCommit(workspace.home, head, [localRefOf(local), localRefOf({ target })])) ?? branch;
}

function snapshotOfBranch({ target }: LocalRepository, branch: string, head: string): PullSnapshot {
  return { subject: branchSubject(branch), pull: null, branch, target, head, labelled: false, updatedAt: 0 };
}
