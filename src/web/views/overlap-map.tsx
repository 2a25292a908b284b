// Which cards overlap, and where: one small star for each place, with its cards around it.
import type { FC } from "hono/jsx";
import { plural, printable, shortened } from "../../messages/text.js";
import type { Spot } from "../../model/overlap-spots.js";
import { queryOf } from "./board-filter.js";
import type { PageContext } from "./layout.js";
import { Badge, type Tone } from "./parts.js";

const MOST_SPOTS = 12;
const MOST_SPOKES = 8;
const [WIDTH, HEIGHT] = [260, 140];

const LOOKS: Record<Spot["kind"], { tone: Tone; label: string }> = {
  willConflict: { tone: "bad", label: "will conflict" },
  symbols: { tone: "warn", label: "same symbol" },
  youRelyOn: { tone: "busy", label: "relied on" },
  files: { tone: "calm", label: "same file" },
};

const Star: FC<{ place: PageContext; spot: Spot }> = ({ place, spot: { name, kind, cards } }) => {
  const { tone, label } = LOOKS[kind];
  const isFile = kind === "files" || kind === "willConflict";
  const shown = [...cards].slice(0, MOST_SPOKES);
  const nodes = shown.map((card, index) => {
    const angle = Math.PI + (index / shown.length) * 2 * Math.PI;
    return { card, x: Math.round(WIDTH / 2 + 88 * Math.cos(angle)), y: Math.round(HEIGHT / 2 + 54 * Math.sin(angle)) };
  });
  return (
    <figure class={`spot ${tone}`}>
      <figcaption>
        <code>{printable(shortened(name, 120))}</code>
        <Badge tone={tone}>{label}</Badge>
      </figcaption>
      <svg viewBox={shown.length > 2 ? `0 0 ${WIDTH} ${HEIGHT}` : `0 ${HEIGHT / 2 - 28} ${WIDTH} 56`}>
        <title>{plural(cards.size, "card")} meet here</title>
        {nodes.map(({ x, y }) => (
          <line x1={WIDTH / 2} y1={HEIGHT / 2} x2={x} y2={y} />
        ))}
        <circle cx={WIDTH / 2} cy={HEIGHT / 2} r="14" />
        <text class="hub" x={WIDTH / 2} y={HEIGHT / 2}>
          {cards.size}
        </text>
        {nodes.map(({ card: { id, pull, branch, head }, x, y }) => {
          const label = pull === null ? printable(shortened(branch.split("/").at(-1) ?? "", 10)) : `#${pull}`;
          const width = 16 + label.length * 6.5;
          const node = (
            <>
              <rect x={x - width / 2} y={y - 12} width={width} height="24" rx="12" />
              <text x={x} y={y}>
                {label}
              </text>
            </>
          );
          return head === null ? node : <a href={`${place.path}/cards/${id}`}>{node}</a>;
        })}
      </svg>
      {cards.size > shown.length && (
        <a class="all" href={place.path + queryOf(isFile ? { path: `/${name}` } : { q: name })}>
          See the cards at this {isFile ? "file" : "name"}
        </a>
      )}
    </figure>
  );
};

export const OverlapMap: FC<{ place: PageContext; spots: Spot[]; isFiltered: boolean }> = ({
  place,
  spots,
  isFiltered,
}) => (
  <section id="overlaps" aria-label="Overlaps" data-live>
    <h2>
      Where work overlaps <span class="count">{spots.length}</span>
    </h2>
    {spots.length === 0 && (
      <p class="empty">
        {isFiltered ? "No matching card overlaps another." : "No two cards touch the same file or symbol."}
      </p>
    )}
    <div class="spots">
      {spots.slice(0, MOST_SPOTS).map((spot) => (
        <Star place={place} spot={spot} />
      ))}
    </div>
    {spots.length > MOST_SPOTS && (
      <p class="hint">These are the {MOST_SPOTS} most pressing. Filter the board to see others.</p>
    )}
  </section>
);
