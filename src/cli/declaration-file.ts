import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Declared, declaredIn } from "../analysis/question.js";
import { code } from "../messages/text.js";
import { NOTHING_DECLARED, type Reading } from "../model/declarations/declaration.js";
import { declarationInFile } from "../model/declarations/description.js";
import { UserError } from "../model/user-error.js";

const TEXT_LIMIT = 256 * 1024;

/** `-` is standard input. */
export async function readDeclarationFile(file: string): Promise<Reading> {
  const stream = file === "-" ? process.stdin : createReadStream(file, { end: TEXT_LIMIT });
  const bytes = await buffer(stream).catch((error: Error) => {
    throw new UserError(`Cannot read the declaration ${code(file)}: ${error.message}`);
  });
  if (bytes.length > TEXT_LIMIT) return { problems: [{ message: `over the limit of ${TEXT_LIMIT / 1024} KB` }] };
  return declarationInFile(new TextDecoder().decode(bytes));
}

export async function declaredInFile(file: string): Promise<Declared> {
  const reading = await readDeclarationFile(file);
  const declared =
    "problems" in reading ? declaredIn(NOTHING_DECLARED, reading.problems) : declaredIn(reading.declaration);
  return { ...declared, file };
}
