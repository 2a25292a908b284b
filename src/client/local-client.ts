import { listCheckouts } from "../git/checkouts.js";
import { localActor } from "../git/user-refs.js";
import { isPartialClone } from "../git/user-repository.js";
import { fetchTip } from "../guard/observe/targets.js";
import { cardOn, listCards } from "../guard/report/card-views.js";
import { declare, heartbeat, type Owner, release } from "../guard/reserve/declarations.js";
import { updateOverlaps } from "../guard/reserve/footprint.js";
import { tidy, withdrawEndedWork } from "../guard/reserve/tidy.js";
import { checkedOutHeads } from "../local/branches.js";
import { destinationOf } from "../local/destination.js";
import { openLocalGuard } from "../local/guard.js";
import { judgeCards } from "../local/judge-cards.js";
import { landLocally } from "../local/land.js";
import { syncCards } from "../local/sync.js";
import { otherTarget } from "../messages/land.js";
import { UserError } from "../model/user-error.js";
import type { CardView } from "../model/views.js";
import { liveCards } from "../store/cards.js";
import { presentTarget } from "../worktrees/default-branch.js";
import { addActivity } from "./activity.js";
import type { ClientOptions, GuardClient, ListOptions } from "./guard-client.js";

/** With a `branch`, no other is judged. */
type SyncOptions = ListOptions & { branch?: string };

/** No server watches the worktrees, so each operation first brings the cards up to date. */
export async function localClient({ repo, ...options }: ClientOptions): Promise<GuardClient> {
  const guard = await openLocalGuard(repo, options);
  const { context, workspace, target } = guard;

  async function sync(wanted: SyncOptions = {}): Promise<void> {
    await observeAll(wanted).catch(async (error: unknown) => {
      // A partial clone may lack a file. As git does, fetch only once that shows.
      if (!isPartialClone(workspace.repository)) throw error;
      await guard.clone.completeFor(await fetchTip(context, target), [...(await checkedOutHeads(guard)).values()]);
      await observeAll(wanted);
    });
  }

  async function observeAll({ judge, branch, filesOnly }: SyncOptions): Promise<void> {
    await syncCards(guard);
    await tidy(context);
    const unchanged = judge ? await judgeCards(guard, branch) : undefined;
    // Judging finds the work that has reached the target by hand.
    if (judge) await withdrawEndedWork(context);
    for (const card of await liveCards(context.store.db, context.repository.id))
      if (!unchanged?.has(card.id)) await updateOverlaps(context, card, { filesOnly });
  }

  async function withPaths<View extends CardView>(cards: View[]): Promise<View[]> {
    const paths = new Map((await listCheckouts(workspace.repository)).map(({ branch, path }) => [branch, path]));
    return cards.map((card) => ({ ...card, path: paths.get(card.branch) }));
  }

  /** Whoever can run a command here can edit the database too, so all are one account. */
  async function owner(): Promise<Owner> {
    await tidy(context);
    return { id: "local", login: (await localActor({ path: workspace.repository.commonDir })).replace(/ <.*/, "") };
  }

  return {
    mode: "local",
    remote: guard.remote,
    targets: async () => ({ targets: [target], usualTarget: target }),
    declare: (branch, declaration) => sync().then(async () => declare(context, await owner(), branch, declaration)),
    heartbeat: async (branch) => heartbeat(context, await owner(), branch),
    release: async (branch) => release(context, await owner(), branch),
    async list(wanted) {
      await sync(wanted);
      const cards = await withPaths(await listCards(context));
      return wanted?.withActivity ? addActivity(workspace, cards) : cards;
    },
    async card(branch, wanted) {
      await sync({ ...wanted, branch });
      const card = await cardOn(context, branch);
      return card && (await withPaths([card]))[0];
    },
    async land(branch, request) {
      const { remote } = guard;
      const own = branch === options.branch ? guard : await destinationOf(workspace, { ...options, branch });
      if (own.target !== target || own.remote !== remote) throw new UserError(otherTarget(branch, own.target, target));
      const isSettled = remote === undefined || options.target !== undefined;
      const present = isSettled ? target : await presentTarget(workspace, branch, remote, target);
      if (present === target) return landLocally(guard, branch, request);
      const moved = await openLocalGuard(repo, { ...options, target: present });
      return landLocally(moved, branch, request).finally(moved.close);
    },
    close: guard.close,
  };
}
