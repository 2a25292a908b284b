import type { Link } from "./links.js";

export interface WaitWording {
  /** Completes "Clear, ...", or "Blocked: ..." where waiting cannot end it. */
  title: string;
  /** What someone has to do, where waiting will not do. */
  next?: string;
  /** The host shows as much by itself, so `next` is worth no comment. */
  isPlain?: boolean;
  /** The pages that show more. */
  links?: Link[];
}
