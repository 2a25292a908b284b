import { auditPage } from "../../src/guard/report/audit.js";
import { cardNamed, detailOf } from "../../src/guard/report/card-views.js";
import { liveDeclarations } from "../../src/guard/reserve/declarations.js";
import { attemptsWith } from "../../src/store/attempts.js";
import { eventsOfCard } from "../../src/store/events.js";
import { storedCommands, storedPushes } from "../../src/store/inbox.js";
import { postedReport } from "../../src/store/reports.js";
import { activeRepositories, lastValidSettings, pageSettingsOf, pauseOf } from "../../src/store/repositories.js";
import type { Store } from "../../src/store/store.js";
import { formerTips } from "../../src/store/targets.js";

/** What the product makes of a service's database with one repository. Wording that it makes up afresh is left out. */
export async function contentsOf(store: Store) {
  const { db } = store;
  const [repository] = await activeRepositories(db, "github");
  const context = { store, repository } as never;
  const cards = [];
  for (const { id } of await db.card.findMany({ orderBy: { pull: "asc" } })) {
    const card = await cardNamed(context, id);
    const key = { repositoryId: repository.id, subject: card.subject };
    const { files, symbols, overlaps } = await detailOf(context, card);
    cards.push({
      ...{ card: inReleasedShape(card), files, symbols, overlaps },
      events: (await eventsOfCard(db, id, 100)).map(({ id, kind }) => `${id} ${kind}`),
      attempts: (await attemptsWith(db, id)).map((attempt) => ({ ...attempt, way: attempt.method })),
      commands: await storedCommands(db, key),
      pushes: await storedPushes(db, key),
      report: await postedReport(db, key),
    });
  }
  const contents = {
    ...{ repository, cards },
    audit: (await auditPage(context)).entries,
    declarations: await liveDeclarations(context),
    settings: await lastValidSettings(db, repository.id),
    pageSettings: await pageSettingsOf(db, repository.id),
    pause: await pauseOf(db, repository.id),
    formerTips: await formerTips(db, { repositoryId: repository.id, name: "main" }),
  };
  return JSON.parse(JSON.stringify(contents));
}

/** The stored readings are never edited, so what has been renamed since goes back under its earlier name. */
function inReleasedShape({ obstacles, overlapping, refreshes, ...card }) {
  const company = { ...overlapping, reliers: overlapping.dependents };
  return { ...card, company, obstacle: obstacles[0] ?? null, looks: refreshes };
}
