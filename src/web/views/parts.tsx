// The small things that pages are made of. JSX escapes every text that passes through them.
import type { FC, PropsWithChildren } from "hono/jsx";
import { ADDRESS_AFTER_NAME, addressOf, type Link } from "../../messages/links.js";
import { CODE_SPAN } from "../../messages/markdown.js";
import { printable, shortId } from "../../messages/text.js";
import type { CardState } from "../../model/card.js";
import type { Event } from "../../model/event.js";

export type Tone = "good" | "warn" | "bad" | "busy" | "calm";

const TONES: Record<CardState, Tone> = {
  working: "calm",
  queued: "busy",
  integrating: "busy",
  blocked: "bad",
  done: "good",
  closed: "calm",
};

/** A message, whose backticks mark code. Splitting leaves words, a fence and its code, by turns. */
export const Prose: FC<{ text: string }> = ({ text }) => (
  <>
    {printable(text)
      .split(CODE_SPAN)
      .map((part, index) => [part, undefined, <code>{part.trim()}</code>][index % 3])}
  </>
);

export const Paragraph: FC<{ text: string; class?: string }> = ({ text, ...attributes }) => (
  <p {...attributes}>
    <Prose text={text} />
  </p>
);

export const CiLink: FC<Link> = ({ name, url }) => {
  const [text, href] = [<code>{printable(name)}</code>, addressOf(url)];
  return href ? <a {...{ href }}>{text}</a> : text;
};

/** These name checks. Others may quote a repository outside a code span, so their addresses stay text. */
const KINDS_WITH_LINKS = ["refused", "flaked"];

export const EventText: FC<Pick<Event, "kind" | "why">> = ({ kind, why }) => {
  if (!KINDS_WITH_LINKS.includes(kind)) return <Prose text={why} />;
  const parts = printable(why).split(CODE_SPAN);
  return (
    <>
      {parts.map((part, index) => {
        if (index % 3 === 2)
          return <CiLink name={part.trim()} url={ADDRESS_AFTER_NAME.exec(parts[index + 1] ?? "")?.[1]} />;
        return index % 3 === 0 && part.replace(ADDRESS_AFTER_NAME, "");
      })}
    </>
  );
};

/** Another program's output, line for line. */
export const Quote: FC<{ text: string }> = ({ text }) => (
  <pre>{text.trim().split(/\r?\n/).map(printable).join("\n")}</pre>
);

export const LinkButton: FC<PropsWithChildren<{ href: string }>> = (props) => <a class="button" {...props} />;

export const MainButton: FC<PropsWithChildren> = (props) => <button type="submit" class="primary" {...props} />;

export const Badge: FC<PropsWithChildren<{ tone: Tone }>> = ({ tone, children }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const StateBadge: FC<{ state: CardState }> = ({ state }) => <Badge tone={TONES[state]}>{state}</Badge>;

export const Notice: FC<PropsWithChildren<{ tone: Tone }>> = ({ tone, children }) => (
  <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
    {children}
  </div>
);

export const Time: FC<{ at: string }> = ({ at }) => <time datetime={at}>{at.slice(0, 19).replace("T", " ")} UTC</time>;

export const Commit: FC<{ place: { gitHubUrl: string }; id: string }> = ({ place, id }) => (
  <a href={`${place.gitHubUrl}/commit/${id}`}>
    <code>{shortId(id)}</code>
  </a>
);

export const Names: FC<{ label: string; names: string[]; most: number }> = ({ label, names, most }) =>
  names.length === 0 ? null : (
    <div class="names">
      <dt>{label}</dt>
      <dd>
        {names.slice(0, most).map((name) => (
          <code>{printable(name)}</code>
        ))}
        {names.length > most && <span>+{names.length - most}</span>}
      </dd>
    </div>
  );

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
