// A declaration as YAML, in a `guard` block or a file.
import { isMap, isScalar, Lexer, LineCounter, type Node, parseDocument, type YAMLMap } from "yaml";
import { type DeclarationProblem, MOST_ENTRIES, NOTHING_DECLARED, type Reading } from "./declaration.js";
import { declarationFrom, splitList, type TypedEntry } from "./values.js";

const QUOTE_IT = "put a value that holds : # [ or ] in quotes";
/** After a name, or set off by two spaces, `# note` is surely a comment, unlike in `the # of users`. */
const PLAIN_COMMENT = /^(\s*agent\s*:[^"'`#]*|[^"'`#]* ) # .*/is;
const BULLET = /^(\s*)[*+\u2022\u2013] +(?=[^\s#])/;
/** Five full lists need fewer, and YAML takes seconds over a description that is all punctuation. */
const MOST_TOKENS = 10_000;

/** `firstLine` is where the text starts in whatever holds it. */
export function parseDeclaration(saved: string, firstLine = 1): Reading {
  if (saved.includes("\0")) return { problems: [{ message: "it is not UTF-8 text; save it as UTF-8" }] };
  // Text that was copied from a web page brings no-break spaces.
  const plain = saved.replace(/^\ufeff/, "").replaceAll("\u00a0", " ");
  const lines = plain
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd().replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
  const problemAt = (index: number, message: string): DeclarationProblem => ({
    line: firstLine + index,
    message,
    typed: lines[index]?.trim(),
  });

  const cut: DeclarationProblem[] = [];
  const quoted = withTheirKeys(lines).map(({ text, key, isVerbatim }, index) => {
    if (isVerbatim) return text;
    const isProse = key === "intent" || key === "agent";
    const meant = isProse ? text.replace(PLAIN_COMMENT, "$1") : text;
    if (isCutShort(meant, isProse)) cut.push(problemAt(index, cutAdvice(key)));
    return isProse ? quotedProse(meant) : quotedEntries(meant);
  });
  if (cut.length > 0) return { problems: cut };

  const yaml = quoted.join("\n");
  if ([...new Lexer().lex(yaml)].length > MOST_TOKENS) {
    const message = `over the limit of ${MOST_TOKENS} YAML tokens; keep each list to ${MOST_ENTRIES} entries`;
    return { problems: [{ line: firstLine, message }] };
  }

  const lineCounter = new LineCounter();
  // The failsafe schema keeps every value as typed: a commit 1234e56 is no number.
  const options = { schema: "failsafe", lineCounter, prettyErrors: false, uniqueKeys: false };
  const document = parseDocument(yaml, options);
  const indexAt = (offset = 0): number => Math.min(lineCounter.linePos(offset).line, lines.length) - 1;
  const [error] = document.errors;
  if (error)
    return {
      problems: [problemAt(indexAt(error.pos[0]), `YAML cannot read this; close each [ and quote, and ${QUOTE_IT}`)],
    };

  const { contents } = document;
  if (contents === null || (isScalar(contents) && !contents.value)) return { declaration: NOTHING_DECLARED };
  if (!isMap(contents))
    return { problems: [problemAt(indexAt(contents.range[0]), "expected lines of the form key: value")] };
  const entries = (contents as YAMLMap<Node, Node>).items.map(
    ({ key, value }): TypedEntry => ({
      key: String(key),
      value: value?.toJSON(),
      line: firstLine + indexAt(key?.range?.[0]),
    }),
  );
  return declarationFrom(entries);
}

/** Each line with the key that it falls under. The lines of a quoted or `|` text are YAML's alone to read. */
function withTheirKeys(lines: string[]): { text: string; key: string; isVerbatim: boolean }[] {
  const depthOf = (line: string): number => line.search(/\S|$/);
  const margin = depthOf(lines.find((line) => /^\s*\w/.test(line)) ?? "");
  let key = "";
  let isVerbatim = false;
  return lines.map((text) => {
    const [, name, value = ""] = (depthOf(text) <= margin && /^\s*(\w[\w-]*)\s*:(.*)$/s.exec(text)) || [];
    if (name !== undefined) {
      key = name.toLowerCase();
      isVerbatim = /^\s*([|>][-+\d]*\s*$|"[^"]*$|'[^']*$)/.test(value);
    }
    // YAML wants a space after the colon.
    const spaced = name !== undefined && /^\S/.test(value) ? text.replace(":", ": ") : text;
    return { text: spaced, key, isVerbatim: isVerbatim || key === "" };
  });
}

/** YAML drops all from ` #` on. In a list, `# note` is a comment, but `#12` was meant as a value. */
function isCutShort(line: string, isProse: boolean): boolean {
  if (/^\s*#(?!\d)/.test(line)) return false;
  const bare = line.replace(/(?<=^|[\s[,])("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|`[^`]*`)/g, isProse ? "'" : "x");
  if (!isProse) return /(^|[\s[,])#\S/.test(withoutComment(bare)) || /[-:,[]\s+#\s+\d+\s*([,\]]|$)/.test(bare);
  if (/^\s*(\w+\s*:\s*)?'(\s+# |$)/.test(bare)) return false;
  // Quotes inside prose mean nothing to YAML, and only a key's own line is quoted for it.
  return /(^|\s)#/.test(/^\s*\w+\s*:/.test(line) ? bare : line);
}

function withoutComment(line: string): string {
  return line.replace(/(^|\s)#(\s.*)?$/s, "");
}

function cutAdvice(key: string): string {
  const fix = key === "after" || key === "reverts" ? `write ${key}: [12], with no #` : "put the value in quotes";
  return `YAML would drop everything from the # on; ${fix}`;
}

/** Prose on one line may hold a colon or a quoted `#`, or start with a backtick or a bracket. */
function quotedProse(line: string): string {
  const [, lead, value = ""] = /^(\s*\w+\s*:\s+)(\S.*)$/s.exec(line) ?? [];
  const isQuoted = /^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(\s+#.*)?$/.test(value);
  const needsQuotes = !isQuoted && /^[^\p{L}\p{N}]|:(\s|$)|\s#/u.test(value);
  return lead !== undefined && needsQuotes ? `${lead}${JSON.stringify(value)}` : line;
}

/** Globs, backticks and Windows paths all mean something else to YAML, so each entry is quoted for it. */
function quotedEntries(line: string): string {
  const [, lead = "", rest = ""] = /^(\s*(?:\w[\w-]*\s*:\s+|-\s+)?)(.*)$/s.exec(line.replace(BULLET, "$1- ")) ?? [];
  const value = withoutComment(rest).trim();
  if (/^(\w[\w-]*\s*:|#.*|-|---|)$/.test(value)) return line;
  // A path may start with a folder such as `[id]` or `[[...slug]]`.
  const opens = value.startsWith("[") && !/^\[(\[[^[\],]*\]|[^[\],]*)\][/.]/.test(value);
  const closes = value.endsWith("]") && value.split("]").length > value.slice(Number(opens)).split("[").length;
  const entries = splitList(value.slice(Number(opens), closes ? -1 : undefined)).map(unquoted);
  const isInBrackets = opens || closes || lead.trim() === "";
  if (!isInBrackets) return `${lead}${JSON.stringify(entries.join(", "))}`;
  const items = entries.map((entry) => `${JSON.stringify(entry)},`).join(" ");
  // A closing bracket at the margin would end the mapping.
  return `${lead || " "}${opens ? "[" : ""}${items}${closes ? "]" : ""}`;
}

function unquoted(entry: string): string {
  return entry.replace(/^["'“‘]|["'”’]$/g, "");
}
