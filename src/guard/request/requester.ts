import type { Actor } from "../../model/actor.js";
import type { Command } from "../../model/command.js";
import type { HostTime, PullSnapshot } from "../../model/facts.js";
import type { Offer } from "../../model/views.js";

export type OpenPull = Pick<PullSnapshot, "subject" | "head" | "target"> & { pull: number };

/** Acts on the host with a person's or an agent's own token, so that the host limits it and shows who acted. */
export interface Requester {
  actor: Actor;
  /** Commands are ordered by the host's clock, from which ours may differ. */
  hostTime(): Promise<HostTime>;
  hasBranch(name: string): Promise<boolean>;
  findPull(offer: Offer): Promise<OpenPull | undefined>;
  openPull(offer: Offer, target: string): Promise<OpenPull>;
  addLabel(pull: number, name: string): Promise<HostTime>;
  removeLabel(pull: number, name: string): Promise<void>;
  /** Answers with the commands in the comment. */
  comment(pull: number, text: string): Promise<Command[]>;
}
