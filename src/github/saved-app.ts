// The credentials that first-run set-up was given.
import { access, constants, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../model/user-error.js";

const savedAppSchema = z.object({
  appId: z.int(),
  privateKey: z.string().min(1),
  webhookSecret: z.string().min(1),
  clientId: z.string(),
  clientSecret: z.string(),
  publicUrl: z.string(),
});

export type SavedApp = z.infer<typeof savedAppSchema>;

export async function readSavedApp(folder: string): Promise<SavedApp | undefined> {
  const path = join(folder, "app.json");
  try {
    return savedAppSchema.parse(JSON.parse(await readFile(path, "utf8")));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    // A parser's own message would quote the secrets.
    throw new UserError(
      `${path} cannot be read (${code ?? "it is damaged"}). Restore it, or remove it to set up anew.`,
    );
  }
}

/** GitHub gives the credentials once, so this is made sure of before it is asked for them. */
export async function requireRoomForApp(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await access(folder, constants.W_OK);
}

export async function saveApp(folder: string, app: SavedApp): Promise<void> {
  const path = join(folder, "app.json");
  // A file that was left behind would keep its own mode.
  await rm(`${path}.new`, { force: true });
  await writeFile(`${path}.new`, `${JSON.stringify(app, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
}
