import { type Insights, insightsOf, type Period, startOf } from "../../model/insights/insights.js";
import { measuresSince } from "../../store/measures.js";
import type { RepositoryContext } from "../context.js";

export async function readInsights({ store, repository }: RepositoryContext, period: Period): Promise<Insights> {
  const now = Date.now();
  return insightsOf(await measuresSince(store.db, repository.id, startOf(period, now)), period, now);
}
