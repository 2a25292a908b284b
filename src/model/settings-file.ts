import { isMap, isScalar, LineCounter, type Node, parseDocument, type YAMLError, type YAMLMap } from "yaml";
import type { z } from "zod";
import { faultInIgnoreEntry } from "./ignore-entry.js";
import { DEFAULT_SETTINGS, SETTINGS_LIMIT_BYTES, SETTINGS_PATH, type Settings, settingsSchema } from "./settings.js";
import { misreadingsIn, QUOTE_IT } from "./settings-misreadings.js";

export interface SettingsProblem {
  /** Of the file, which may end in `.yml` or `.yaml`. */
  path?: string;
  line: number;
  key?: string;
  message: string;
}

/** With any problem, `settings` holds the defaults. */
export interface SettingsFile {
  settings: Settings;
  problems: SettingsProblem[];
  /** Where it was read from. */
  path?: string;
  /** Those that it sets, such as `checks.required`. */
  keys?: string[];
}

export const SETTINGS_PATHS = [SETTINGS_PATH, SETTINGS_PATH.replace(/yml$/, "yaml")];

export const NOT_A_FILE: SettingsProblem = { line: 1, message: "expected a file, not a link or a folder" };
export const TOO_LARGE: SettingsProblem = {
  line: 1,
  message: `the file is over the limit of ${SETTINGS_LIMIT_BYTES / 1024} KB`,
};
export const TWO_FILES: SettingsProblem = {
  line: 1,
  message: "there is both a .yml and a .yaml file; keep one of them",
};

const NOT_UTF_8 = "it is not UTF-8 text, but perhaps UTF-16; save it as UTF-8";

/** For what a person has just typed, in the file or on the page. */
export const typedSettingsSchema = settingsSchema.superRefine(({ ignore }, context) => {
  const [message] = ignore.flatMap((entry) => faultInIgnoreEntry(entry) ?? []);
  if (message !== undefined) context.addIssue({ code: "custom", path: ["ignore"], message });
});

type Section = { [key: string]: unknown };

export function invalidSettings(...problems: SettingsProblem[]): SettingsFile {
  return { settings: DEFAULT_SETTINGS, problems };
}

export function savedAs(path: string, file: SettingsFile): SettingsFile {
  return { ...file, path, problems: file.problems.map((problem) => ({ ...problem, path })) };
}

export function parseSettings(saved: string): SettingsFile {
  if (saved.includes("\0")) return invalidSettings({ line: 1, message: NOT_UTF_8 });
  // Text that was copied from a web page brings no-break spaces, and sometimes its fence.
  const text = saved.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const fence = text.split("\n").findIndex((line) => line.startsWith("```"));
  if (fence >= 0) return invalidSettings({ line: fence + 1, message: "remove the Markdown code fence" });

  const lineCounter = new LineCounter();
  // The failsafe schema keeps every value as typed: a branch named 1.10 is not the number 1.1.
  const document = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const [syntaxError] = document.errors;
  if (syntaxError) return invalidSettings({ line: lineAt(syntaxError.pos[0]), message: syntaxAdvice(syntaxError) });
  const [misreading] = misreadingsIn(document);
  if (misreading) return invalidSettings({ line: lineAt(misreading.offset), message: misreading.message });
  if (isBlank(document.contents)) return { settings: DEFAULT_SETTINGS, problems: [] };
  if (!isMap(document.contents)) return invalidSettings({ line: 1, message: "expected lines of the form key: value" });

  const values = emptySection();
  const lines = new Map<string, number>();
  for (const { path, key, value } of entriesOf(document.contents, [])) {
    const problem = { line: lineAt(key.range?.[0]), key: path.join(".") };
    try {
      assign(values, path, value.toJS(document));
    } catch (error) {
      return invalidSettings({ ...problem, message: (error as Error).message });
    }
    lines.set(problem.key, problem.line);
  }

  const parsed = typedSettingsSchema.safeParse(values);
  if (parsed.success) return { settings: parsed.data, problems: [], keys: [...lines.keys()] };
  const problems = parsed.error.issues.flatMap((issue) => problemsOf(issue, lines));
  return invalidSettings(...problems.sort((a, b) => a.line - b.line));
}

function syntaxAdvice({ code, message }: YAMLError): string {
  if (code === "MULTIPLE_DOCS") return "the file holds more than one YAML document";
  const mayNeedQuotes = ["UNEXPECTED_TOKEN", "MISSING_CHAR", "BAD_ALIAS"].includes(code);
  return mayNeedQuotes ? `${message}; ${QUOTE_IT}` : message;
}

function isBlank(node: unknown): boolean {
  if (!isScalar(node)) return node === null;
  return !node.value || (node.type === "PLAIN" && /^(~|null)$/i.test(String(node.value)));
}

/** Every value under its full path. Keys lose their case, and `a.b: c` means `a: { b: c }`. */
function* entriesOf(map: YAMLMap, parent: string[]): Generator<{ path: string[]; key: Node; value: Node }> {
  for (const { key, value } of (map as YAMLMap<Node, Node>).items) {
    const path = [...parent, ...String(key).toLowerCase().split(".")];
    if (isMap(value)) yield* entriesOf(value, path);
    else if (value && !isBlank(value)) yield { path, key, value };
  }
}

function emptySection(): Section {
  return Object.create(null);
}

function assign(section: Section, [key = "", ...rest]: string[], value: unknown): void {
  const isSection = typeof section[key] === "object" && !Array.isArray(section[key]);
  if (key in section && (rest.length === 0 || !isSection)) throw new Error("set more than once");
  if (rest.length === 0) {
    section[key] = value;
    return;
  }
  section[key] ??= emptySection();
  assign(section[key] as Section, rest, value);
}

function problemsOf(issue: z.core.$ZodIssue, lines: Map<string, number>): SettingsProblem[] {
  const path = issue.path.filter((part) => typeof part === "string");
  const keys = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...path, key]) : [path];
  return keys.map((parts) => {
    const key = parts.join(".");
    const [, line = 1] = [...lines].find(([name]) => name === key || name.startsWith(`${key}.`)) ?? [];
    return { line, key, message: issue.message };
  });
}
