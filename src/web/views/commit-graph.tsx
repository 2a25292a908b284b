import type { FC } from "hono/jsx";
import { shortId } from "../../messages/text.js";
import type { Card } from "../../model/card.js";

const ROW = 34;
const LANES = { target: 14, head: 44 };

interface Dot {
  commit: string;
  roles: string[];
  lane: keyof typeof LANES;
}

/** Oldest first. One commit in several roles is one dot. */
function dotsOf({ branchPoint, mergeBase, verdict, head, landing }: Card): Dot[] {
  const dots: Dot[] = [];
  const add = (commit: string | null | undefined, role: string, lane: Dot["lane"] = "target"): void => {
    const same = dots.find((dot) => dot.commit === commit);
    if (same) same.roles.push(role);
    else if (commit) dots.push({ commit, roles: [role], lane });
  };
  add(branchPoint, "branch point");
  add(mergeBase, "merge-base");
  add(verdict?.target, "target");
  add(head, "head", "head");
  add(landing?.commit, "landing");
  return dots;
}

export const CommitGraph: FC<{ card: Card }> = ({ card }) => {
  const dots = dotsOf(card)
    .reverse()
    .map((dot, row) => ({ ...dot, x: LANES[dot.lane], y: ROW * (row + 0.5) }));
  const [base, head, landing] = ["merge-base", "head", "landing"].map((role) =>
    dots.find(({ roles }) => roles.includes(role)),
  );
  const line = dots.filter(({ lane }) => lane === "target");
  const words = dots.map(({ commit, roles }) => `${roles.join(", ")} ${shortId(commit)}`);
  return (
    <svg class="graph" viewBox={`0 0 340 ${dots.length * ROW}`} role="img" aria-label={words.join("; ")}>
      {line.length > 1 && <path d={`M${LANES.target} ${line[0]?.y}V${line.at(-1)?.y}`} />}
      {base && head?.lane === "head" && (
        <path class="own" d={`M${base.x} ${base.y}Q${head.x} ${base.y - 6} ${head.x} ${base.y - ROW}V${head.y}`} />
      )}
      {landing && head?.lane === "head" && (
        <path class="own" d={`M${head.x} ${head.y}Q${head.x} ${landing.y + 6} ${landing.x} ${landing.y}`} />
      )}
      {dots.map(({ commit, roles, lane, x, y }) => (
        <>
          <circle class={lane === "head" ? "own" : undefined} cx={x} cy={y} r="6" />
          <text class="id" x="62" y={y}>
            {shortId(commit).slice(0, 7)}
          </text>
          <text x="124" y={y}>
            {roles.join(", ")}
          </text>
        </>
      ))}
    </svg>
  );
};
