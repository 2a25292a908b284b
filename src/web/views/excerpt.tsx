import type { FC, PropsWithChildren } from "hono/jsx";
import type { ExcerptLine } from "../../git/excerpts.js";
import { moreLines } from "../../messages/findings/merging.js";
import { placeOf } from "../../messages/findings/summary.js";
import { printable } from "../../messages/text.js";

const MOST_LINES = 200;
const SIGNS = { added: "+", removed: "−", meant: "›" };

/** Its children say whose lines these are. */
export const Excerpt: FC<PropsWithChildren<{ path?: string; lines: ExcerptLine[] }>> = ({ path, lines, children }) => (
  <figure class="excerpt">
    <figcaption>
      <strong>{children}</strong>{" "}
      <span>{printable(placeOf({ path, line: lines.find(({ mark }) => mark === "meant")?.number }))}</span>
    </figcaption>
    <div class="lines">
      {lines.slice(0, MOST_LINES).map(({ number, text, mark }) => (
        <div class={mark}>
          <span class="at">{number}</span>
          <span class="sign">{mark && SIGNS[mark]}</span>
          <code>{printable(text.replaceAll("\t", "  "))}</code>
        </div>
      ))}
      {lines.length > MOST_LINES && <p class="hint">{moreLines(lines.length - MOST_LINES)}</p>}
    </div>
  </figure>
);
