import type { Card } from "../model/card.js";
import type { Resolution } from "../model/verdict.js";
import { printable, shortened } from "./text.js";

// In our commit these would switch off the target's CI for every card in the chain.
const SKIP_CI =
  /\[(skip[ -]ci|ci[ -]skip|no[ -]ci|skip[ -]actions|actions[ -]skip)\]|^skip-checks:|\*\*\*NO_CI\*\*\*/gim;
const CO_AUTHOR = /^co-authored-by:[ \t]*(.*<[^<>\n]+>)[ \t]*$/gim;
const CLOSES_ISSUE = /\b(?:clos(?:e[sd]?)|fix(?:e[sd])?|resolve[sd]?):?[ \t]+((?:[\w.-]+\/[\w.-]+)?#\d+)/gi;
const BODY_LIMIT = 20_000;

export interface AuthoredCommit {
  author: { name: string; email: string };
  message: string;
}

/** By this line the Guard knows its own landing, even one whose commit the host has made. */
export function cardTrailer({ id }: Pick<Card, "id">): string {
  return `Guard-Card: ${id}`;
}

export function cardIdIn(message: string): string | undefined {
  return /^Guard-Card: (\S+)$/m.exec(message)?.[1];
}

/** In the form that GitHub uses, which is also where a finding's cause gets its pull request from. */
export function mergeMessage(card: Card, resolved: Resolution[] = []): string {
  const { pull, branch, title } = card;
  const subject = pull === null ? `Merge branch '${branch}'` : `Merge pull request #${pull} from ${branch}`;
  return paragraphs(subject, harmless(printable(title)), settled(resolved), cardTrailer(card));
}

/** Everyone who wrote part of it is a co-author, but for `author`, whom the commit itself names. */
export function squashMessage(
  card: Card,
  commits: AuthoredCommit[],
  author?: AuthoredCommit["author"],
  resolved: Resolution[] = [],
): string {
  const title = harmless(printable(card.title)) || harmless(card.branch);
  const messages = commits.map(({ message }) => message.replace(CO_AUTHOR, "").trim());
  const [only = ""] = messages;
  const body =
    messages.length === 1 && only.split("\n")[0] === card.title
      ? only.slice(card.title.length)
      : messages.map((message) => `* ${message}`).join("\n\n");
  // GitHub reads these from the description only when it merges the pull request itself.
  const issues = [...card.description.replace(/<!--.*?-->|```.*?```|`[^`\n]*`/gs, "").matchAll(CLOSES_ISSUE)];
  const trailers = coAuthorsOf(commits, author).map((person) => `Co-authored-by: ${harmless(printable(person))}`);
  return paragraphs(
    card.pull === null ? title : `${title} (#${card.pull})`,
    harmless(shortened(body, BODY_LIMIT)),
    settled(resolved),
    [...new Set(issues.map(([, issue]) => `Closes ${issue}`))].join("\n"),
    [...trailers, cardTrailer(card)].join("\n"),
  );
}

function settled(resolved: Resolution[]): string {
  // A path must not close an issue.
  const lines = resolved.map(
    ({ path, line, how }) => `- ${harmless(printable(path)).replaceAll("#", "\\u0023")}:${line}: ${how}`,
  );
  return lines.length > 0
    ? shortened(["Integration Guard settled these conflicts:", ...lines].join("\n"), BODY_LIMIT)
    : "";
}

function coAuthorsOf(commits: AuthoredCommit[], author: AuthoredCommit["author"] | undefined): string[] {
  const people = commits.flatMap(({ author: { name, email }, message }) => [
    `${name} <${email}>`,
    ...[...message.matchAll(CO_AUTHOR)].map(([, person = ""]) => person),
  ]);
  const byEmail = new Map(people.map((person) => [person.replace(/^.*<|>$/g, "").toLowerCase(), person]));
  if (author) byEmail.delete(author.email.toLowerCase());
  return [...byEmail.values()];
}

/** Taking one directive out can join the halves of another. */
function harmless(text: string): string {
  const clean = text.replace(SKIP_CI, "").replaceAll("Guard-Card:", "").trim();
  return clean === text ? clean : harmless(clean);
}

function paragraphs(...parts: string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
