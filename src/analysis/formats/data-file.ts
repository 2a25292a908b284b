import { outlineJson } from "./json.js";
import type { Outline } from "./outline.js";
import { outlineToml } from "./toml.js";
import { outlineYaml } from "./yaml.js";

export interface DataFormat {
  name: string;
  files: RegExp;
  outline(text: string): Outline;
}

const FORMATS: DataFormat[] = [
  {
    name: "JSON",
    files: /\.(jsonc|code-workspace)$|(^|\/)([tj]sconfig[^/]*\.json|\.(vscode|devcontainer)\/.*\.json|bun\.lock)$/i,
    outline: (text) => outlineJson(text, { allowsTrailingCommas: true }),
  },
  {
    name: "JSON",
    files:
      /\.(json|arb|avsc|webmanifest|xcstrings)$|(^|\/)((composer|Pipfile|flake|deno)\.lock|\.(babel|eslint|prettier|stylelint|swc)rc)$/i,
    outline: outlineStrictOrLaxJson,
  },
  { name: "YAML", files: /\.ya?ml$|(^|\/)pubspec\.lock$/i, outline: outlineYaml },
  { name: "TOML", files: /\.toml$|(^|\/)(Pipfile|(Cargo|poetry|uv|pdm)\.lock)$/i, outline: outlineToml },
];

export function dataFormatOf(path: string): DataFormat | undefined {
  return FORMATS.find(({ files }) => files.test(path));
}

/** A trailing comma is a fault, but the keys after it still count: the file's own reader may allow it. */
function outlineStrictOrLaxJson(text: string): Outline {
  const strict = outlineJson(text);
  if (!strict.fault) return strict;
  const lax = outlineJson(text, { allowsTrailingCommas: true });
  const fault = { line: strict.fault.line, reason: "a comma stands before a closing bracket", isTolerable: true };
  return { fault, ...lax };
}
