import { isDeepStrictEqual } from "node:util";
import { NO_UPDATE } from "../model/branch-update.js";
import type { Card } from "../model/card.js";
import { NO_DECLARATIONS } from "../model/declarations/on-card.js";
import { NO_COMPANY, NO_ORDER } from "../model/reservations.js";
import { verdictOf } from "../model/verdict.js";
import type { Prisma, Card as Row } from "./generated/client.js";
import { fromJson, toJson, toNullableJson } from "./store.js";

/** A card with the counters that keep concurrent jobs from overwriting each other. */
export interface StoredCard extends Card {
  looks: number;
  version: number;
  /** By our own clock. */
  createdAt: number;
}

export function cardOf({ squashedHead: _, reported: __, ...row }: Row): StoredCard {
  return {
    ...row,
    state: row.state as Card["state"],
    stage: row.stage as Card["stage"],
    readAt: row.readAt.getTime(),
    closedAt: row.closedAt?.getTime() ?? null,
    labelSpentAt: row.labelSpentAt?.getTime() ?? null,
    createdAt: row.createdAt.getTime(),
    declarations: fromJson(row.declarations) ?? NO_DECLARATIONS,
    company: fromJson(row.company) ?? NO_COMPANY,
    order: fromJson(row.order) ?? NO_ORDER,
    heads: fromJson(row.heads),
    verdict: row.verdict === null ? null : verdictOf(fromJson(row.verdict)),
    acceptances: fromJson(row.acceptances),
    request: fromJson(row.request),
    lastCancel: fromJson(row.lastCancel),
    obstacle: fromJson(row.obstacle),
    refusal: fromJson(row.refusal),
    parents: fromJson(row.parents),
    notice: fromJson(row.notice),
    update: fromJson(row.update) ?? NO_UPDATE,
    landing: fromJson(row.landing),
  };
}

export function rowOf(card: Card): Prisma.CardCreateManyInput {
  return {
    ...card,
    readAt: new Date(card.readAt),
    closedAt: card.closedAt === null ? null : new Date(card.closedAt),
    labelSpentAt: card.labelSpentAt === null ? null : new Date(card.labelSpentAt),
    declarations: toJson(card.declarations),
    company: toJson(card.company),
    order: toJson(card.order),
    heads: toJson(card.heads),
    verdict: toNullableJson(card.verdict),
    acceptances: toJson(card.acceptances),
    request: toNullableJson(card.request),
    lastCancel: toNullableJson(card.lastCancel),
    obstacle: toNullableJson(card.obstacle),
    refusal: toNullableJson(card.refusal),
    parents: toJson(card.parents),
    notice: toNullableJson(card.notice),
    update: toJson(card.update),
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
