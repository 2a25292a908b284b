import { HOST_NAME } from "../../github/shapes.js";
import { sweep } from "../../guard/observe/sweep.js";
import { isCloud } from "../../model/environment.js";
import { liveCardCounts } from "../../store/cards.js";
import { activeRepositories } from "../../store/repositories.js";
import { type Person, personOf } from "../sessions.js";
import { Repositories, type RepositoryRow } from "../views/repositories.js";
import type { Wiring } from "../wiring.js";
import type { Pages } from "./visit.js";

export function addRepositories(pages: Pages, { app, guard, sessions, webUrl }: Wiring): void {
  async function rowsFor({ callers }: Person): Promise<RepositoryRow[]> {
    const { db } = guard.store;
    const ids = new Map((await activeRepositories(db, HOST_NAME)).map(({ hostId, id }) => [hostId, id]));
    const counts = await liveCardCounts(db);
    return callers
      .flatMap(({ hostId, repo, isAdmin }) => {
        const id = ids.get(hostId);
        return id === undefined ? [] : { name: `${repo.owner}/${repo.repo}`, isAdmin, counts: counts.get(id) ?? {} };
      })
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  pages.get("/", async (c) => {
    const { person } = c.var;
    const apps = isCloud(new URL(webUrl).host) ? "apps" : "github-apps";
    // The list is worth showing even while GitHub will not say where the App is.
    const slug = await app.slug().catch(() => undefined);
    const installUrl = slug && `${webUrl}/${apps}/${slug}/installations/new`;
    return c.html(<Repositories person={person} rows={await rowsFor(person)} installUrl={installUrl} />);
  });

  // GitHub sends people here after they install the App. What it says in the query can be forged, so none of it is read.
  pages.get("/installed", async (c) => {
    const person = (await personOf(sessions, c, true)) ?? c.var.person;
    const known = await rowsFor(person);
    // The installation's webhook may be late, or switched off.
    if (known.length < person.callers.length)
      await sweep(guard).catch((err: unknown) => guard.log.error({ err }, "A sweep failed"));
    const [only, ...others] = (await rowsFor(person)).filter(({ isAdmin }) => isAdmin);
    return c.redirect(only && others.length === 0 ? `/repos/${only.name}/doctor` : "/");
  });
}
