// Charts are drawn on the server, so they need no script. Each has its figures in a table too.
import { barChartConfig, lineChartConfig } from "chartist";
import { renderToString, toScene } from "chartist/server";
import { raw } from "hono/html";
import type { FC } from "hono/jsx";

const SIZE = { width: 380, height: 180 };
/** What the padding and the vertical axis leave. */
const PLOT_WIDTH = 305;
const MOST_LABELS = 7;

export interface Series {
  name: string;
  /** One for each label. */
  values: (number | null)[];
}

interface ChartProps {
  title: string;
  kind: "bars" | "lines";
  labels: string[];
  series: Series[];
  /** A value in words. The axis counts in `unit`. */
  format?: (value: number) => string;
  unit?: { name: string; size: number };
}

export const Chart: FC<ChartProps> = (props) => {
  const { title, labels, series, format = String } = props;
  return (
    <figure class="chart">
      <div aria-hidden="true">
        {raw(svgOf(props))}
        {series.length > 1 && (
          <p class="legend hint">
            {series.map(({ name }) => (
              <span>{name}</span>
            ))}
          </p>
        )}
      </div>
      <details>
        <summary aria-label={`${title}, as a table`}>As a table</summary>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">From (UTC)</th>
              {series.map(({ name }) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map((label, index) => (
              <tr>
                <th scope="row">{label}</th>
                {series.map(({ values }) => (
                  <td>{typeof values[index] === "number" ? format(values[index]) : "none"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
};

function svgOf({ kind, labels, series, unit = { name: "", size: 1 } }: ChartProps): string {
  const every = Math.ceil(labels.length / MOST_LABELS);
  const data = {
    labels: labels.map((label, index) => ((labels.length - 1 - index) % every === 0 ? label : "")),
    series: series.map(({ values }) => values.map((value) => (value === null ? null : value / unit.size))),
  };
  // A label's box begins at its point, but is centred on its bar.
  const shift = kind === "lines" ? -PLOT_WIDTH / labels.length / 2 : 0;
  const options = {
    ...{ viewBox: SIZE, low: 0, chartPadding: { top: 15, right: 20, bottom: 0, left: 5 } },
    axisX: {
      showGrid: false,
      offset: 32,
      labelAlign: { horizontal: "middle" as const },
      labelOffset: { x: shift, y: 0 },
    },
    axisY: {
      offset: 50,
      onlyInteger: kind === "bars" || !data.series.flat().some(Boolean),
      labelInterpolationFnc: (value: unknown) => `${value}${unit.name}`,
    },
  };
  const config =
    kind === "bars" ? barChartConfig(data, options) : lineChartConfig(data, { ...options, lineSmooth: false });
  return renderToString(toScene(config, SIZE));
}
