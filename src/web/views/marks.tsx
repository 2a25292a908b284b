import type { FC } from "hono/jsx";
import { type Mark, marksOf } from "../../messages/card-status.js";
import type { Card } from "../../model/card.js";
import type { QueuePlace } from "../../model/views.js";
import { Badge, Prose, type Tone } from "./parts.js";

const TONES: Record<Mark["kind"], Tone> = {
  request: "busy",
  suspect: "warn",
  hold: "warn",
  draft: "calm",
  stacked: "calm",
};

export const Marks: FC<{ card: Card; queue?: QueuePlace | null }> = ({ card, queue }) => (
  <>
    {marksOf(card, queue).map(({ kind, text }) => (
      <Badge tone={TONES[kind]}>
        <Prose text={text} />
      </Badge>
    ))}
  </>
);
