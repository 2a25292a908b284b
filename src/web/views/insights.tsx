import type { FC, PropsWithChildren } from "hono/jsx";
import { duration } from "../../messages/status.js";
import { printable } from "../../messages/text.js";
import { type Figures, type Insights, periodSchema, type Ranking } from "../../model/insights/insights.js";
import { Chart, type Series } from "./chart.js";
import { type PageContext, RepositoryPage } from "./layout.js";
import { capitalised, Time } from "./parts.js";

const DAYS = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const TIME_UNITS = [
  { name: " h", size: 3600 },
  { name: " min", size: 60 },
];

export const InsightsPage: FC<{ place: PageContext; insights: Insights }> = ({ place, insights }) => (
  <RepositoryPage place={place} title="Insights" tab="Insights">
    <div class="heading">
      <h1>Insights</h1>
      <p class="hint">
        Since <Time at={insights.since} />
      </p>
      <nav class="periods" aria-label="Period">
        {periodSchema.options.map((period) => (
          <a href={`?period=${period}`} aria-current={period === insights.period ? "true" : undefined}>
            {capitalised(period)}
          </a>
        ))}
      </nav>
    </div>
    <div class={`insights ${insights.period}`}>
      <Trends insights={insights} />
      <Ranked title="Blocks by rule" ranking={insights.blocks} columns={["Rule or obstacle", "Cards"]}>
        No card was blocked.
      </Ranked>
      <Ranked title="Where agents collide" ranking={insights.collisions} columns={["File", "Cards in conflict"]}>
        No card was in conflict with other work.
      </Ranked>
      <Ranked title="Flaky checks" ranking={insights.flakes} columns={["Check", "Flakes"]}>
        No check both failed and passed on one test merge.
      </Ranked>
    </div>
  </RepositoryPage>
);

const Trends: FC<{ insights: Insights }> = ({ insights: { period, total, series } }) => {
  const labels = series.map(({ since }) => (period === "day" ? since.slice(11, 16) : DAYS.format(new Date(since))));
  const of = (name: string, figure: keyof Figures): Series => ({ name, values: series.map((step) => step[figure]) });
  const counted = (title: string, figure: "landings" | "blockedCards" | "conflictsSettled", note: string) => (
    <Trend title={title} figure={total[figure].toLocaleString("en")} note={note}>
      <Chart title={title} kind="bars" labels={labels} series={[of(title, figure)]} />
    </Trend>
  );
  const { medianSeconds, p95Seconds, runs, runsPerLanding } = total;
  const longest = Math.max(...series.map((step) => step.p95Seconds ?? 0));
  const unit = TIME_UNITS.find(({ size }) => longest >= 3 * size) ?? { name: " s", size: 1 };
  return (
    <>
      {counted("Landings", "landings", "by the Guard or by hand")}
      <Trend
        title="From request to done"
        figure={medianSeconds === null ? "None" : duration(medianSeconds)}
        note={
          p95Seconds === null ? "landed by the Guard" : `median, and ${duration(p95Seconds)} at the 95th percentile`
        }
      >
        <Chart
          {...{ title: "From request to done", kind: "lines", labels, format: duration, unit }}
          series={[of("Median", "medianSeconds"), of("95th percentile", "p95Seconds")]}
        />
      </Trend>
      <Trend
        title="CI runs for each landed card"
        figure={runsPerLanding?.toFixed(2) ?? "None"}
        note={`on test merges, ${runs.toLocaleString("en")} in all`}
      >
        <Chart title="CI runs" kind="lines" labels={labels} series={[of("Runs for each card", "runsPerLanding")]} />
      </Trend>
      {counted("Cards blocked", "blockedCards", "each counted once")}
      {counted("Conflicts settled", "conflictsSettled", "with no rebase by an agent")}
    </>
  );
};

const Trend: FC<PropsWithChildren<{ title: string; figure: string; note: string }>> = (props) => (
  <section class="panel" aria-label={props.title}>
    <h2>{props.title}</h2>
    <p class="total">
      <strong>{props.figure}</strong> <span class="hint">{props.note}</span>
    </p>
    {props.children}
  </section>
);

type RankedProps = PropsWithChildren<{ title: string; ranking: Ranking; columns: [string, string] }>;

/** Its children are shown when there is nothing to rank. */
const Ranked: FC<RankedProps> = ({ title, ranking, columns, children }) => (
  <section class="panel" aria-label={title}>
    <h2>{title}</h2>
    {ranking.length === 0 ? (
      <p class="empty">{children}</p>
    ) : (
      <table class="figures ranked">
        <thead>
          <tr>
            {columns.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranking.map(({ name, count }) => (
            <tr>
              <th scope="row">
                <code>{printable(name)}</code>
              </th>
              <td>
                {count} <progress value={count} max={ranking[0]?.count} aria-hidden="true" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    )}
  </section>
);
