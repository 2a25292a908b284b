import type { Command } from "commander";
import { construct } from "./cases.js";
import { COMPILE_HELP } from "./compiler.js";
import { precision } from "./precision.js";
import { recall } from "./recall.js";
import { refactors } from "./refactors.js";

export function addAccuracy(program: Command): void {
  onHistory(program, "precision")
    .description("replay past merges: every finding, the compiler's word on broken references, and the time")
    .option("--last <n>", "how many merges", Number, 100)
    .option("--only <rule...>", "turn the other rules off, which allows a far longer run")
    .option("--compile <command>", COMPILE_HELP)
    .action(precision);

  onHistory(program, "construct")
    .description("make conflicts from real history, by reverting on the target what a later commit relies on")
    .argument("<folder>", "a new folder for the cases")
    .option("--count <n>", "stop after this many that the compiler rejects", Number, 20)
    .option("--split", "revert one file of a commit, and take its other files as the head")
    .requiredOption("--compile <command>", COMPILE_HELP)
    .action(construct);

  program
    .command("recall")
    .description("judge constructed cases, and count where the Guard agrees with the compiler")
    .argument("<folder...>", "made by construct")
    .action(recall);

  program
    .command("refactors")
    .description(
      "set changes to a TypeScript application's definitions against new uses, and ask its compiler and the Guard",
    )
    .argument("<checkout>", "a clean checkout with its dependencies installed; files are changed and put back")
    .requiredOption(
      "--compile <command>",
      "a shell command that prints errors as tsc does, by their paths in the checkout",
    )
    .option("--generate <command>", "a shell command that generates Prisma's client")
    .option("--under <path...>", "where to look for definitions and their users", [])
    .option("--count <n>", "stop after this many pairs that the compiler rejects", Number, 30)
    .option("--alone", "also judge each refactor as a branch of its own, for `type-error`")
    .action(refactors);
}

function onHistory(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<repository>", "a local clone")
    .requiredOption("--files <pathspec...>", "the language's source, such as '*.go'")
    .option("--from <ref>", "where to start going back", "HEAD");
}
