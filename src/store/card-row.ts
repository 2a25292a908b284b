import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { stageSchema } from "../model/attempt.js";
import { branchUpdateSchema } from "../model/branch-update.js";
import { type Card, landingSchema, seenHeadSchema, stateSchema } from "../model/card.js";
import { momentSchema, requestSchema } from "../model/command.js";
import { declarationsSchema } from "../model/declarations/on-card.js";
import { cardNameSchema, noticeSchema } from "../model/notice.js";
import { obstacleSchema } from "../model/obstacles.js";
import { redTargetSchema, refusalSchema } from "../model/refusal.js";
import { orderSchema, overlappingWorkSchema } from "../model/reservations.js";
import { acceptanceSchema, verdictSchema } from "../model/verdict.js";
import type { Prisma, Card as Row } from "./generated/client.js";
import { toNullableJson } from "./store.js";

/** A card with the counters that keep concurrent jobs from overwriting each other. */
export interface StoredCard extends Card {
  refreshes: number;
  version: number;
  /** By our own clock. */
  createdAt: number;
}

/** The columns whose type says less than the card's. */
const columnsSchema = z.object({
  state: stateSchema,
  heads: z.array(seenHeadSchema),
  request: requestSchema.nullable(),
  lastCancel: momentSchema.extend({ isEarly: z.boolean() }).nullable(),
  update: branchUpdateSchema,
  notice: noticeSchema.nullable(),
  verdict: verdictSchema.nullable(),
  acceptances: z.array(acceptanceSchema),
  declarations: declarationsSchema,
  overlapping: overlappingWorkSchema,
  order: orderSchema,
  obstacles: z.array(obstacleSchema),
  parents: z.array(cardNameSchema),
  refusal: refusalSchema.nullable(),
  redTarget: redTargetSchema.nullable(),
  stage: stageSchema.nullable(),
  landing: landingSchema.nullable(),
});

export function cardOf({ squashedHead: _, reported: __, ...row }: Row): StoredCard {
  return {
    ...row,
    ...columnsSchema.parse({ ...row, obstacles: row.obstacles ?? [] }),
    readAt: row.readAt.getTime(),
    closedAt: row.closedAt?.getTime() ?? null,
    labelSpentAt: row.labelSpentAt?.getTime() ?? null,
    createdAt: row.createdAt.getTime(),
  };
}

export function rowOf(card: Card): Prisma.CardCreateManyInput {
  return {
    ...card,
    readAt: new Date(card.readAt),
    closedAt: card.closedAt === null ? null : new Date(card.closedAt),
    labelSpentAt: card.labelSpentAt === null ? null : new Date(card.labelSpentAt),
    request: toNullableJson(card.request),
    lastCancel: toNullableJson(card.lastCancel),
    notice: toNullableJson(card.notice),
    verdict: toNullableJson(card.verdict),
    obstacles: toNullableJson(card.obstacles.length > 0 ? card.obstacles : null),
    refusal: toNullableJson(card.refusal),
    redTarget: toNullableJson(card.redTarget),
    landing: toNullableJson(card.landing),
    squashedHead: card.landing?.squashed ? card.landing.head : null,
  };
}

export function changedColumns(before: Card, after: Card): Partial<Prisma.CardCreateManyInput> {
  const earlier: Record<string, unknown> = rowOf(before);
  return Object.fromEntries(
    Object.entries(rowOf(after)).filter(([name, value]) => !isDeepStrictEqual(value, earlier[name])),
  );
}
