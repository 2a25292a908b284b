// The pages that only show: the queue, the insights and the audit log.
import { auditPage } from "../../guard/report/audit.js";
import { readInsights } from "../../guard/report/insights.js";
import { readQueuePage } from "../../guard/report/queue-page.js";
import { periodSchema } from "../../model/insights/insights.js";
import { eventId } from "../api/shapes.js";
import { AuditLog } from "../views/audit.js";
import { InsightsPage } from "../views/insights.js";
import { QueuePage } from "../views/queue.js";
import { type Pages, REPOSITORY } from "./visit.js";

export function addReports(pages: Pages): void {
  pages.get(`${REPOSITORY}/queue`, async (c) =>
    c.html(<QueuePage place={c.var.place} page={await readQueuePage(c.var.context)} />),
  );

  pages.get(`${REPOSITORY}/insights`, async (c) => {
    const period = periodSchema.catch("week").parse(c.req.query("period"));
    return c.html(<InsightsPage place={c.var.place} insights={await readInsights(c.var.context, period)} />);
  });

  pages.get(`${REPOSITORY}/audit`, async (c) => {
    const before = eventId.safeParse(c.req.query("before")).data;
    return c.html(
      <AuditLog place={c.var.place} page={await auditPage(c.var.context, before)} isFirst={before === undefined} />,
    );
  });
}
