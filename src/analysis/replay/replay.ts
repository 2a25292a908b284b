import { withReadOnlyObjects } from "../../git/past.js";
import { defaultTarget, openUserRepository, resolveCommit } from "../../git/user-repository.js";
import * as say from "../../messages/replay.js";
import { type Landed, type Replay, type Replayed, type Skipped, summaryOf } from "../../model/replay.js";
import { UserError } from "../../model/user-error.js";
import type { Analyst } from "../analyst.js";
import { settingsAt } from "../settings-at.js";
import { type PastMerge, pastMerges } from "./past-merges.js";
import { type ReplayContext, rejudge, secondsSince } from "./rejudge.js";

export interface ReplayRequest {
  repo: string;
  target?: string;
  /** How many merge commits and fetched squashes to go back. */
  last: number;
  /** Called before each. */
  onProgress?(merge: Omit<Landed, "kind">, done: number, total: number): void;
  /** Ends the replay with what it has. */
  signal?: AbortSignal;
}

type Results = Pick<Replay, "merges" | "skipped">;

/** What the rules would have said of a repository's past merges, under today's settings. It writes nothing there. */
export async function replay(request: ReplayRequest, judge: Analyst["judge"]): Promise<Replay> {
  const start = performance.now();
  const repository = await openUserRepository(request.repo);
  const target = request.target ?? (await defaultTarget(repository)) ?? "HEAD";
  const tip = await resolveCommit(repository, target);
  if (tip === undefined && request.target !== undefined) throw new UserError(say.noSuchTarget(target));

  const { merges, skipped } = await withReadOnlyObjects(repository, async (git): Promise<Results> => {
    if (tip === undefined) return { merges: [], skipped: [] };
    const { settings, problems } = await settingsAt(git, tip);
    if (problems[0]) throw new UserError(say.invalidSettings(target, problems[0]));
    const past = await newest(pastMerges(repository, git, { name: target, tip }), request.last);
    return rejudgeAll({ repository, git, settings, targetName: { branch: target }, judge }, past, request);
  });
  return {
    schema: "replay/v1",
    target,
    merges,
    skipped,
    summary: summaryOf(merges.map(({ verdict }) => verdict)),
    isShallow: repository.shallowFile !== undefined,
    isInterrupted: request.signal?.aborted ?? false,
    seconds: secondsSince(start),
  };
}

/** A squash with no head to judge does not count. */
async function newest(merges: AsyncIterable<PastMerge>, count: number): Promise<PastMerge[]> {
  const found: PastMerge[] = [];
  let left = count;
  for await (const merge of merges) {
    found.push(merge);
    if (hasHead(merge) && --left === 0) break;
  }
  return found;
}

async function rejudgeAll(context: ReplayContext, past: PastMerge[], request: ReplayRequest): Promise<Results> {
  const { onProgress, signal } = request;
  const merges: Replayed[] = [];
  const skipped: Skipped[] = [];
  const total = past.filter(hasHead).length;
  let done = 0;
  for (const merge of past) {
    if (hasHead(merge)) onProgress?.(merge, done++, total);
    // Ctrl-C also ends git and the worker, so the result of an interrupted merge is dropped.
    const result = await rejudge(context, merge).catch((error) => (signal?.aborted ? [] : Promise.reject(error)));
    if (signal?.aborted) break;
    const { commit, pull, title, kind } = merge;
    if (typeof result === "string") skipped.push({ commit, pull, title, kind, reason: result });
    else merges.push(...result);
  }
  return { merges, skipped };
}

function hasHead({ heads }: PastMerge): boolean {
  return heads.length > 0;
}
