// The parts of the manual that are generated from the code.
import { Command, type Option } from "commander";
import { createProgram } from "../../src/cli/program.js";
import { addRepositoryOptions } from "../../src/cli/repository-options.js";
import { environmentSchema, parseEnvironment } from "../../src/model/environment.js";
import { FOUND_WHEN, isFixed, levelOf, type RuleName } from "../../src/model/rules.js";
import { SETTINGS_FIELDS } from "../../src/model/settings-reference.js";

const GENERATORS = { settings, environment, rules, options, commands };

/** The page explains these once, so a command only names them. */
const SHARED_OPTIONS = addRepositoryOptions(new Command()).options;

/** Fills in what lies between each `<!-- generated: name -->` and the next `<!-- end -->`. */
export function withReferences(page: string): string {
  return page.replace(
    /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start, name, end) => `${start}\n\n${GENERATORS[name]()}\n\n${end}`,
  );
}

function settings(): string {
  const fields = SETTINGS_FIELDS.filter(({ key }) => !key.startsWith("rules."));
  const rows = fields.map(({ key, usual, choices = [], meaning }) => {
    const others = choices.filter((choice) => choice !== String(usual));
    return [code(key), codeList(usual), codeList(others), meaning];
  });
  const levels = ["`rules.<rule>`", "See [Rules](rules.md)", "`block`, `warn`, `off`", "The level of one rule."];
  return table(["Key", "Default", "Other choices", "Meaning"], [...rows, levels]);
}

function environment(): string {
  const defaults = parseEnvironment({});
  const rows = Object.entries(environmentSchema.shape).map(([name, { description }]) => {
    if (!description) throw new Error(`Describe ${name} in the environment's schema.`);
    return [code(name), codeList(defaults[name]), description];
  });
  return table(["Variable", "Default", "Meaning"], rows);
}

function rules(): string {
  const rows = (Object.keys(FOUND_WHEN) as RuleName[]).map((rule) => [
    code(rule),
    isFixed(rule) ? "always blocks" : code(levelOf(rule, {})),
    FOUND_WHEN[rule],
  ]);
  return table(["Rule", "Default", "Found when"], rows);
}

function options(): string {
  const help = new Command().createHelp();
  return list(SHARED_OPTIONS.map((option) => [option.flags, help.optionDescription(option)]));
}

/** A command's `--target` or `--remote` may have a meaning of its own, which is then listed with the command. */
function isShared({ long, description }: Option): boolean {
  if (long === "--repo" || long === "--json") return true;
  return SHARED_OPTIONS.some((shared) => shared.long === long && shared.description === description);
}

function commands(): string {
  return createProgram()
    .commands.flatMap((command) => (command.commands.length > 0 ? command.commands : [command]))
    .map(commandSection)
    .join("\n\n");
}

function commandSection(command: Command): string {
  const name = command.parent.parent ? `${command.parent.name()} ${command.name()}` : command.name();
  const shared = command.options.filter(isShared).map(({ flags }) => `[${flags}]`);
  const own = command.options.filter((option) => !isShared(option));
  const usage = command.usage().replace("[options]", (own.length > 0 ? [...shared, "[options]"] : shared).join(" "));
  const help = command.createHelp();
  const items = [
    ...command.registeredArguments.map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...own.map((option) => [option.flags, help.optionDescription(option)]),
  ];
  return [`## ${name}`, code(`integration-guard ${name} ${usage}`.trim()), sentence(command.description()), list(items)]
    .filter(Boolean)
    .join("\n\n");
}

const code = (text: unknown) => `\`${text}\``;
const codeList = (values: unknown) => [values ?? []].flat().map(code).join(", ");
const escaped = (text: string) => text.replaceAll("<", "\\<");
const list = (items: string[][]) => items.map(([term, meaning]) => `- ${code(term)}: ${escaped(meaning)}`).join("\n");
const sentence = (text: string) => `${text[0].toUpperCase()}${escaped(text.slice(1))}.`;

/** The columns are padded as a Markdown formatter would pad them, so that formatting a page does not make it stale. */
function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
