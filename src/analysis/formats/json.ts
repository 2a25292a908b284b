import { type Key, LIST_ITEM, type Outline, startMapping } from "./outline.js";

// Space or a comment; a string; a number or a word; any other character.
const TOKEN = /(\s+|\/\/.*|\/\*[\s\S]*?\*\/)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[\w.+-]+|[\s\S]/g;
const SCALAR = /^(".*"|true|false|null|-?\d+(\.\d+)?([eE][+-]?\d+)?)$/s;

/** `JSON.parse` keeps the last of two keys and says nothing. Comments are read past, since many tools allow them. */
export function outlineJson(text: string, { allowsTrailingCommas = false } = {}): Outline {
  const keys: Key[] = [];
  const matches = text.matchAll(TOKEN);
  let [token, line, scannedLines] = ["", 1, 1];

  function advance(): void {
    token = "";
    for (let match = matches.next(); !match.done; match = matches.next()) {
      const [found, skipped] = match.value;
      if (skipped === undefined) {
        [token, line] = [found, scannedLines];
        return;
      }
      scannedLines += skipped.split("\n").length - 1;
    }
  }

  function take(isExpected: boolean, expected: string): void {
    if (!isExpected) throw new SyntaxError(`expected ${expected}`);
    advance();
  }

  function readItems(closer: string, readItem: () => void): void {
    advance();
    while (token !== closer) {
      readItem();
      if (token === closer) break;
      take(token === ",", `a comma or ${closer}`);
      if (token === closer && !allowsTrailingCommas) throw new SyntaxError(`a comma stands before ${closer}`);
    }
    advance();
  }

  function readObject(path: string[]): void {
    const addKey = startMapping(keys, path);
    readItems("}", () => {
      const [quoted, keyLine] = [token, line];
      take(/^".*"$/s.test(quoted), "a key in double quotes");
      take(token === ":", "a colon");
      readValue(addKey(JSON.parse(quoted), keyLine));
    });
  }

  function readValue(path: string[]): void {
    if (token === "{") readObject(path);
    else if (token === "[") readItems("]", () => readValue([...path, LIST_ITEM]));
    else take(SCALAR.test(token), "a value");
  }

  try {
    advance();
    readValue([]);
    take(token === "", "the end of the file");
    return { keys };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { keys, fault: { line, reason: error.message } };
  }
}
