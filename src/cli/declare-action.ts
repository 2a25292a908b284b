import { withOwnBranch } from "../client/own-branch.js";
import * as say from "../messages/declarations.js";
import { declaredInTerminal } from "../messages/status.js";
import { type Declaration, isEmpty, joined } from "../model/declarations/declaration.js";
import { declarationFrom, entriesIn } from "../model/declarations/values.js";
import { UserError } from "../model/user-error.js";
import { readDeclarationFile } from "./declaration-file.js";
import type { RepositoryOptions } from "./repository-options.js";

interface DeclareOptions extends RepositoryOptions, Partial<Record<keyof Declaration, string>> {
  branch?: string;
  declaration?: string;
  heartbeat?: boolean;
  release?: boolean;
}

export async function declare(options: DeclareOptions): Promise<void> {
  const { repo, remote, target, branch, json, heartbeat, release, declaration: file, ...typed } = options;
  const declaration = heartbeat || release ? undefined : await declarationIn(typed, file);
  await withOwnBranch({ repo, remote, target, branch, env: process.env }, async (client, { name }) => {
    const { mode } = client;
    const print = (reply: object, text: string) =>
      console.log(json ? JSON.stringify({ mode, ...reply }, null, 2) : text);
    if (declaration) {
      const declared = await client.declare(name, declaration);
      print(declared, declaredInTerminal(mode, declared));
    } else if (heartbeat) {
      print({ declaration: await client.heartbeat(name) }, say.renewed(name, mode));
    } else {
      const released = await client.release(name);
      print({ released }, say.released(name, released, mode));
    }
  });
}

async function declarationIn(typed: Record<string, string>, file: string | undefined): Promise<Declaration> {
  const flags = say.requireDeclaration(declarationFrom(entriesIn(typed)));
  const declaration =
    file === undefined ? flags : joined(flags, say.requireDeclaration(await readDeclarationFile(file)));
  // It would replace the earlier declaration with nothing.
  if (isEmpty(declaration)) throw new UserError(say.NOTHING_TO_DECLARE);
  return declaration;
}
