import { hash } from "node:crypto";
import type { SubjectKey } from "../store/cards.js";
import { postedReport, type Surface, savePostedReport } from "../store/reports.js";
import type { Db } from "../store/store.js";

/** Our record of what a pull request shows, so that nothing is written twice and a crash leaves nothing stale. */
export class Posted {
  private constructor(
    private readonly db: Db,
    private readonly key: SubjectKey,
    private readonly surfaces: Record<string, Surface>,
  ) {}

  static async load(db: Db, key: SubjectKey): Promise<Posted> {
    return new Posted(db, key, (await postedReport(db, key)) ?? {});
  }

  has(name: string): boolean {
    return name in this.surfaces;
  }

  /** The surface, unless it shows `content` already. */
  outdated(name: string, content: unknown): Surface | undefined {
    const surface = this.surfaces[name];
    return surface?.digest === digestOf(content) ? undefined : surface;
  }

  shows(name: string): boolean {
    return this.surfaces[name]?.digest !== undefined;
  }

  /** Calls `write` unless the surface is known to show `content`. The intent is stored first. */
  async update(name: string, content: unknown, write: (earlier: Surface) => Promise<Surface>): Promise<void> {
    const digest = digestOf(content);
    const { digest: shown, ...earlier } = this.surfaces[name] ?? {};
    if (shown === digest) return;
    // The ids go too: a write whose reply is lost may have replaced the thing that they name.
    await this.save(name, {});
    await this.save(name, { ...(await write(earlier)), digest });
  }

  private async save(name: string, surface: Surface): Promise<void> {
    this.surfaces[name] = surface;
    await savePostedReport(this.db, this.key, this.surfaces);
  }
}

export function digestOf(content: unknown): string {
  return hash("sha256", JSON.stringify(content), "base64url");
}
