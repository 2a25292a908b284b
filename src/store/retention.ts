import type { Tx } from "./store.js";
import { MOST_FORMER_TIPS } from "./targets.js";

export interface Cutoffs {
  /** For what only recovery and repeated deliveries need. */
  records: Date;
  /** For what people read: ended cards, events, and the measures behind the insights. */
  history: Date;
}

/** Small batches keep each transaction short, since it holds up the repository's others. */
const BATCH = 500;

/** Deletes one batch of rows that are older than the cutoffs. Returns whether there may be more. */
export async function deleteOld(tx: Tx, repositoryId: string, { records, history }: Cutoffs): Promise<boolean> {
  const some = { select: { id: true }, take: BATCH } as const;
  const [attempts, pushes, deliveries, cards, events, measures] = [
    await tx.attempt.findMany({
      ...some,
      where: {
        ...{ repositoryId, stage: "settled", hasTestBranch: false, createdAt: { lt: records } },
        // A card's attempts tell whether a squash that reached the target late was its own.
        OR: [{ links: { none: { card: { closedAt: null } } } }, { repository: { active: false } }],
      },
    }),
    await tx.push.findMany({ ...some, where: { repositoryId, createdAt: { lt: records } } }),
    // A comment's command stays as long as its card: the comment is read again, and must not be obeyed again.
    await tx.command.findMany({
      ...some,
      where: { repositoryId, handled: true, key: { startsWith: "delivery/" }, createdAt: { lt: records } },
    }),
    await tx.card.findMany({
      ...some,
      where: {
        repositoryId,
        // Nothing closes the cards of a repository that is no longer guarded.
        OR: [
          { closedAt: { lt: history }, stage: null, work: null },
          { readAt: { lt: history }, repository: { active: false } },
        ],
      },
    }),
    await tx.event.findMany({ ...some, where: { repositoryId, at: { lt: history } } }),
    await tx.measure.findMany({ ...some, where: { repositoryId, at: { lt: history } } }),
  ];
  await tx.attempt.deleteMany(among(attempts));
  await tx.push.deleteMany(among(pushes));
  await tx.command.deleteMany(among(deliveries));
  await tx.card.deleteMany(among(cards));
  await tx.event.deleteMany(among(events));
  await tx.measure.deleteMany(among(measures));
  if ([attempts, pushes, deliveries, cards, events, measures].some((rows) => rows.length === BATCH)) return true;

  await deleteCardless(tx, repositoryId, history);
  await deleteSurplusTips(tx, repositoryId);
  return false;
}

/** Deletes the commands and reports of subjects that have no card. */
async function deleteCardless(tx: Tx, repositoryId: string, before: Date): Promise<void> {
  const old = { repositoryId, handled: true, createdAt: { lt: before } };
  const [commanded, reported, carded] = [
    await tx.command.groupBy({ by: ["subject"], where: old }),
    await tx.report.findMany({ where: { repositoryId, createdAt: { lt: before } }, select: { subject: true } }),
    await tx.card.groupBy({ by: ["subject"], where: { repositoryId } }),
  ].map((rows) => new Set(rows.map(({ subject }) => subject)));
  for (const subject of [...(commanded ?? []), ...(reported ?? [])].filter((subject) => !carded?.has(subject))) {
    await tx.command.deleteMany({ where: { ...old, subject } });
    await tx.report.deleteMany({ where: { repositoryId, subject, createdAt: { lt: before } } });
  }
}

async function deleteSurplusTips(tx: Tx, repositoryId: string): Promise<void> {
  for (const { target } of await tx.formerTip.groupBy({ by: ["target"], where: { repositoryId } })) {
    const where = { repositoryId, target };
    const newestSurplus = await tx.formerTip.findFirst({ where, orderBy: { id: "desc" }, skip: MOST_FORMER_TIPS });
    if (newestSurplus) await tx.formerTip.deleteMany({ where: { ...where, id: { lte: newestSurplus.id } } });
  }
}

function among<Id>(rows: { id: Id }[]): { where: { id: { in: Id[] } } } {
  return { where: { id: { in: rows.map(({ id }) => id) } } };
}
