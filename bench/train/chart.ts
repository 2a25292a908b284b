const [WIDTH, HEIGHT] = [720, 340];
const PLOT = { left: 56, right: 560, top: 36, bottom: 290 };
const TICKS = [1, 3, 10, 30, 100, 300];
const COLOURS = ["#0b6bcb", "#6b7280", "#c2410c", "#7c3aed"];

/** One line for each queue, on a logarithmic scale, since a queue that cannot keep up has waits in the hundreds. */
export function chartOf(arrivals: number[], waits: Record<string, number[]>): string {
  const most = Math.log(Math.max(...TICKS, ...Object.values(waits).flat()));
  const x = (value: number) => Math.round(PLOT.left + ((PLOT.right - PLOT.left) * value) / Math.max(...arrivals));
  const y = (wait: number) => Math.round(PLOT.bottom - ((PLOT.bottom - PLOT.top) * Math.log(wait)) / most);
  const text = (left: number, top: number, words: unknown, more = "") =>
    `<text x="${left}" y="${top}" ${more}>${words}</text>`;
  const lines = Object.entries(waits).flatMap(([name, values], index) => [
    `<polyline fill="none" stroke="${COLOURS[index]}" stroke-width="${index === 0 ? 3 : 2}" points="${values.map((wait, at) => `${x(arrivals[at])},${y(wait)}`).join(" ")}"/>`,
    text(PLOT.right + 8, y(values.at(-1)) + 4, name, `fill="${COLOURS[index]}"`),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    "<title>The wait of four merge queues as more cards arrive</title>",
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    text(PLOT.left, 20, "95th percentile of the wait, in runs of CI"),
    ...TICKS.map((tick) => `<path stroke="#e5e7eb" d="M${PLOT.left} ${y(tick)}H${PLOT.right}"/>`),
    ...TICKS.map((tick) => text(PLOT.left - 8, y(tick) + 4, tick, 'text-anchor="end"')),
    ...arrivals.map((value) => text(x(value), PLOT.bottom + 18, value, 'text-anchor="middle"')),
    text((PLOT.left + PLOT.right) / 2, HEIGHT - 10, "Cards that arrive in the time of one run", 'text-anchor="middle"'),
    ...lines,
    "</svg>\n",
  ].join("\n");
}
