import { z } from "zod";
import { openUserRepository } from "../git/user-repository.js";
import { notGuarded } from "../messages/api.js";
import * as say from "../messages/client.js";
import { noCard } from "../messages/declarations.js";
import { Rejection } from "../model/rejection.js";
import { settingsSchema } from "../model/settings.js";
import { UserError } from "../model/user-error.js";
import {
  type CardDetail,
  cardDetailSchema,
  cardViewSchema,
  declarationViewSchema,
  declaredSchema,
  targetsSchema,
} from "../model/views.js";
import { chooseRemote } from "../worktrees/base.js";
import { addActivity } from "./activity.js";
import { connect } from "./connection.js";
import type { ClientOptions, GuardClient } from "./guard-client.js";

const cardReply = z.object({ card: cardDetailSchema });

export async function serviceClient(options: ClientOptions): Promise<GuardClient> {
  const repository = await openUserRepository(options.repo);
  const remote = await chooseRemote({ path: repository.commonDir }, options.remote);
  if (!remote) throw new UserError(say.NO_REMOTE);
  const call = await connect(options.env, remote.url);
  const about = (branch: string): string => `?${new URLSearchParams({ branch })}`;

  function card(branch: string): Promise<CardDetail | undefined> {
    const isCardless = (error: unknown) => error instanceof Rejection && error.message === noCard(branch);
    return call(cardReply, "GET", `/cards/by-branch${about(branch)}`).then(
      (reply) => reply.card,
      (error: unknown) => (isCardless(error) ? undefined : Promise.reject(error)),
    );
  }

  return {
    mode: "service",
    remote: remote.name,
    async targets() {
      const { targets, usualTarget } = await call(targetsSchema, "GET", "/settings");
      const { target = usualTarget } = options;
      if (target !== usualTarget && !targets.includes(target)) throw new UserError(notGuarded(target, targets));
      return { targets, usualTarget: target };
    },
    settings: async () => (await call(z.object({ settings: settingsSchema }), "GET", "/settings")).settings,
    declare: (branch, declaration) => call(declaredSchema, "POST", "/declarations", { branch, ...declaration }),
    heartbeat: async (branch) =>
      (await call(z.object({ declaration: declarationViewSchema }), "POST", "/declarations/heartbeat", { branch }))
        .declaration,
    release: async (branch) =>
      (await call(z.object({ released: z.boolean() }), "DELETE", `/declarations${about(branch)}`)).released,
    async list({ withActivity } = {}) {
      const { cards } = await call(z.object({ cards: z.array(cardViewSchema) }), "GET", "/cards");
      if (!withActivity) return cards;
      const { withWorkspace } = await import("../worktrees/workspace.js");
      return withWorkspace(options.repo, (workspace) => addActivity(workspace, cards));
    },
    card,
    async land(branch, request) {
      const { landByService } = await import("./service-landing.js");
      const offer = async (body: object) => (await call(cardReply, "POST", "/cards/land", body)).card;
      const cancel = ({ id }: CardDetail) => call(cardReply, "POST", `/cards/${id}/cancel`, {});
      return landByService({ card, offer, cancel }, { ...options, remote: remote.name, branch }, request);
    },
    async close() {},
  };
}
