// Additions to files that belong to the user. Each keeps all that is there, comments included.
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { unexpectedValue, unreadableAt } from "../messages/init.js";
import { UserError } from "../model/user-error.js";

export interface FileEdit {
  /** From the top of the checkout. */
  path: string;
  /** Takes the file's text, which is empty if there is no file. It throws a `UserError` if it cannot read that. */
  edit(text: string): string;
}

export function withParagraphs(text: string, addition: string): string {
  const newline = newlineOf(text);
  const gap = text.trim() === "" ? "" : newline.repeat(text.endsWith("\n") ? 1 : 2);
  return text + gap + addition.replaceAll("\n", newline);
}

/** Undefined where the file has nothing at that path. */
export function jsonAt(text: string, path: string[]): unknown {
  const errors: ParseError[] = [];
  let value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [fault] = errors;
  if (fault) {
    const line = text.slice(0, fault.offset).split("\n").length;
    throw new UserError(unreadableAt("JSON", line, printParseErrorCode(fault.error)));
  }
  for (const [depth, key] of path.entries()) {
    if (value !== undefined && !isTable(value)) throw new UserError(unexpectedValue(path.slice(0, depth), "an object"));
    value = value?.[key];
  }
  return value;
}

/** An index of -1 adds to the end of a list. */
export function withJson(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  const formattingOptions = { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: newlineOf(text) };
  const json = parse(text) === undefined ? withParagraphs(text, "{}\n") : text;
  return applyEdits(json, modify(json, path, value, { formattingOptions }));
}

export function readToml(text: string): Record<string, unknown> {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UserError(unreadableAt("TOML", error.line, error.message.replace(/^.*?: |\n.*/gs, "")));
  }
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function newlineOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
