import { listCheckouts } from "../git/checkouts.js";
import { localActor } from "../git/owner-refs.js";
import { isPartialClone } from "../git/user-repository.js";
import { declare, heartbeat, type Owner, release } from "../guard/reserve/declarations.js";
import { observe } from "../guard/reserve/observe.js";
import { tidy } from "../guard/reserve/tidy.js";
import { fetchTip } from "../guard/targets.js";
import { cardOn, listCards } from "../guard/views.js";
import { checkedOutHeads } from "../local/branches.js";
import { openLocalGuard } from "../local/guard.js";
import { landLocally } from "../local/land.js";
import { syncCards } from "../local/sync.js";
import type { CardView } from "../model/views.js";
import { liveCards } from "../store/cards.js";
import { presentTarget } from "../worktrees/default-branch.js";
import type { Desk, Directions } from "./desk.js";

/** No server watches the worktrees, so each answer begins with a look at them. */
export async function localDesk({ repo, ...options }: Directions): Promise<Desk> {
  const guard = await openLocalGuard(repo, options);
  const { site, workspace, target } = guard;

  async function look(filesOnly = false): Promise<void> {
    await observeAll(filesOnly).catch(async (error: unknown) => {
      // A partial clone may lack a file. As git does, fetch only once that shows.
      if (!isPartialClone(workspace.repository)) throw error;
      await guard.clone.completeFor(await fetchTip(site, target), [...(await checkedOutHeads(guard)).values()]);
      await observeAll(filesOnly);
    });
  }

  async function observeAll(filesOnly: boolean): Promise<void> {
    await syncCards(guard);
    await tidy(site);
    for (const card of await liveCards(site.store.db, site.repository.id)) await observe(site, card, { filesOnly });
  }

  async function withPaths<View extends CardView>(cards: View[]): Promise<View[]> {
    const paths = new Map((await listCheckouts(workspace.repository)).map(({ branch, path }) => [branch, path]));
    return cards.map((card) => ({ ...card, path: paths.get(card.branch) }));
  }

  /** Whoever can run a command here can edit the database too, so all are one account. */
  async function owner(): Promise<Owner> {
    await tidy(site);
    return { id: "local", login: (await localActor({ path: workspace.repository.commonDir })).replace(/ <.*/, "") };
  }

  return {
    mode: "local",
    remote: guard.remote,
    targets: async () => ({ targets: [target], usualTarget: target }),
    declare: (branch, declaration) => look().then(async () => declare(site, await owner(), branch, declaration)),
    heartbeat: async (branch) => heartbeat(site, await owner(), branch),
    release: async (branch) => release(site, await owner(), branch),
    list: ({ filesOnly } = {}) => look(filesOnly).then(async () => withPaths(await listCards(site))),
    async card(branch) {
      await look();
      const card = await cardOn(site, branch);
      return card && (await withPaths([card]))[0];
    },
    async land(branch, wish) {
      const { remote } = guard;
      const isSettled = remote === undefined || options.target !== undefined;
      const present = isSettled ? target : await presentTarget(workspace, branch, remote, target);
      if (present === target) return landLocally(guard, branch, wish);
      const moved = await openLocalGuard(repo, { ...options, target: present });
      return landLocally(moved, branch, wish).finally(moved.close);
    },
    close: guard.close,
  };
}
