import { printParseErrorCode, visit } from "jsonc-parser";
import { LIST_ITEM, type Outline, startMapping } from "./outline.js";

const REASONS: Record<string, string> = {
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected a comma or }",
  CloseBracketExpected: "expected a comma or ]",
  EndOfFileExpected: "expected the end of the file",
};

/** `JSON.parse` keeps the last of two keys and says nothing. Comments are skipped, since many tools allow them. */
export function outlineJson(text: string, { allowsTrailingCommas = false } = {}): Outline {
  const outline: Outline = { keys: [] };
  const openObjects: ReturnType<typeof startMapping>[] = [];
  visit(
    text.replace(/^\uFEFF/, ""),
    {
      onObjectBegin(_offset, _length, _line, _column, pathOf) {
        const path = pathOf().map((segment) => (typeof segment === "number" ? LIST_ITEM : segment));
        openObjects.push(startMapping(outline.keys, path));
      },
      onObjectProperty: (name, _offset, _length, line) => void openObjects.at(-1)?.(name, line + 1),
      onObjectEnd: () => void openObjects.pop(),
      onError(code, _offset, _length, line) {
        const name = printParseErrorCode(code);
        // A tab in a string is not JSON, but it hides no key.
        if (name === "InvalidCharacter") return;
        outline.fault ??= { line: line + 1, reason: REASONS[name] ?? "expected a value" };
      },
    },
    { allowTrailingComma: allowsTrailingCommas },
  );
  return outline;
}
