import { posix } from "node:path";
import type { Cause } from "../../model/verdict.js";

const REVERTING =
  /\b(revert\w*|undo(es|ing)?|undid|roll(s|ed|ing)?[- ]?back|back(s|ed|ing)?[- ]?out|re-?(land|appl)\w*)\b/i;
const REMOVING =
  /\b(remov|delet|drop|disabl|restor|re-?add|re-?enabl|replac|retir|downgrad|unpin|back to|bring\w* back|get\w* rid)/i;
// "Does not revert", and a template's box that nobody ticked.
const DENYING = /\b(not?|never|without|\w+n't) +(\w+ +)?(revert|undo|roll|remov|delet)|^\W*\[ \]/i;
const CEASING = /^\W*(\w+(\(.*\))?: *)?(don'?t|do not|stop|no longer|avoid)\b/i;
const REFERENCE = /(?:#|\/pull\/)(\d+)\b|\b(?=[a-f]*\d)([0-9a-f]{7,64})\b/g;
// camelCase or snake_case: a name from the code, which no sentence holds by chance.
export const IDENTIFIER = /\b\w*(?:[a-z][A-Z]|[a-zA-Z]_[a-zA-Z])\w*/g;
const VERSION = /\b\d+\.\d+(?:[.-]\w+)*/g;
const FILLER = new Set("add the and for with from not fix feat chore src use when that this into new".split(" "));

/** The ways in which an author may refer to a landing. */
export interface Subject extends Cause {
  /** The landing, and the commits that it merged. */
  commits: string[];
  /** The files in which it is undone. */
  paths: string[];
  /** Whether a merge dropped it, as opposed to one of the branch's own commits. */
  isLeftOut: boolean;
  /** The earlier lines that come back. */
  restored?: string[];
}

/** Whether one of these commit messages or descriptions says that the landing is undone on purpose. */
export function isAnnounced(messages: string[], landing: Subject): boolean {
  // Folders, extensions and a `fix(scope):` are shared by too much work to point at this one.
  const title = (landing.title ?? "").replace(/^\w+(\(.*?\))?!?: /, "");
  const topic = termsOf([title, ...landing.paths.map((path) => posix.parse(path).name)].join(" "));
  const isOnTopic = (line: string) => [...termsOf(line)].some((term) => topic.has(term));
  const identifiers = new Set(landing.isLeftOut ? [] : title.match(IDENTIFIER));
  const versions = new Set(landing.restored?.flatMap((line) => line.match(VERSION) ?? []));
  return messages.some((message) => {
    const lines = message
      .trim()
      .split("\n")
      .filter((line) => !DENYING.test(line));
    const [headline = ""] = lines;
    if (headline.match(IDENTIFIER)?.some((name) => identifiers.has(name))) return true;
    if (headline.match(VERSION)?.some((version) => versions.has(version))) return true;
    // "Don't crash in the cart" undoes nothing, so one shared word is too few.
    const sharedTerms = [...termsOf(headline)].filter((term) => topic.has(term));
    if (!landing.isLeftOut && CEASING.test(headline) && sharedTerms.length > 1) return true;
    // Undoing a revert is landing the work again, and that goes by the work's own name.
    if (REVERTING.test(landing.title ?? "") && isOnTopic(headline)) return true;

    const claims = lines.filter((line) => REVERTING.test(line) || REMOVING.test(line));
    // A revert may list its subject on later lines. Words such as "remove" are so common that only their own line
    // counts.
    if (names((claims.some((line) => REVERTING.test(line)) ? lines : claims).join("\n"), landing)) return true;
    // A revert that names some other work does not excuse this one. The number that ends a headline is the commit's own
    // pull request.
    if (claims.some((line) => REVERTING.test(line) && line.replace(/ \(#\d+\)$/, "").match(REFERENCE))) {
      return landing.title !== undefined && message.includes(`"${landing.title}`);
    }
    return /^\W*(\w+(\(.*\))?: *)?(revert|undo|roll ?back|back out)\b/i.test(headline) || claims.some(isOnTopic);
  });
}

export function isDeclared(reverts: (number | string)[], { pull, commits }: Subject): boolean {
  return reverts.some((entry) =>
    typeof entry === "number" ? entry === pull : commits.some((commit) => commit.startsWith(entry)),
  );
}

function names(text: string, { pull, commits }: Subject): boolean {
  return [...text.matchAll(REFERENCE)].some(([, number, id]) =>
    id === undefined ? Number(number) === pull : commits.some((commit) => commit.startsWith(id)),
  );
}

/** Words cut to a rough stem, so that "exports" meets `exportCsv`. */
function termsOf(text: string): Set<string> {
  const words = (text.match(/\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}(?!\p{Ll})|\p{Lo}+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const telling = words.filter((word) => !FILLER.has(word) && !REVERTING.test(word) && !REMOVING.test(word));
  return new Set(telling.map((word) => word.replace(/(?<=...)(ing|ed|e?s|e)$/, "")));
}
