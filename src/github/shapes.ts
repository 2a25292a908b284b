// GitHub's objects in our terms. The REST API and webhooks send the same shapes.
import type { Octokit } from "@octokit/rest";
import type { z } from "zod";
import type { Actor } from "../model/actor.js";
import { type Command, instructionsIn } from "../model/command.js";
import type { HostTime } from "../model/facts.js";
import type { RepositorySnapshot } from "../model/repository.js";
import type { App } from "./app.js";
import type { commentEvent, repositoryEvent } from "./payloads.js";

export const HOST_NAME = "github";

/** One repository, as every call about it needs it. */
export interface Api {
  octokit: Octokit;
  repo: { owner: string; repo: string };
  appId: number;
  /** GitHub's id for the repository. */
  hostId: string;
  slug(): Promise<string>;
  /** The address of its board, where the service has a public one. */
  boardUrl?: string;
}

type IssueComment = Omit<z.infer<typeof commentEvent>["comment"], "body"> & { body?: string | null };
type RepositoryObject = z.infer<typeof repositoryEvent>["repository"];

export function apiOf(app: App, octokit: Octokit, { name, hostId }: Pick<RepositorySnapshot, "name" | "hostId">): Api {
  const [owner = "", repo = ""] = name.split("/");
  const boardUrl = app.publicUrl && `${app.publicUrl}/repos/${name}`;
  return { octokit, repo: { owner, repo }, appId: app.id, hostId, slug: () => app.slug(), boardUrl };
}

export function subjectOf(pull: number): string {
  return `pull/${pull}`;
}

export function pullOf(subject: string): number {
  return Number(subject.replace("pull/", ""));
}

export function hostTimeOf({ headers }: { headers: { date?: string } }): HostTime {
  return headers.date ? Date.parse(headers.date) : Date.now();
}

export function actorOf(user: IssueComment["user"] | undefined): Actor | null {
  return user ? { id: user.id, login: user.login, bot: user.type === "Bot" } : null;
}

/** GitHub ignores the case of a label's name. */
export function isLabel(label: { name?: string } | null | undefined, name: string): boolean {
  return label?.name?.toLowerCase() === name;
}

export function commandsOf({ id, body, user, created_at }: IssueComment): Command[] {
  const actor = actorOf(user);
  if (!actor) return [];
  return instructionsIn(body ?? "").map((instruction, index) => ({
    key: `comment/${id}/${index}`,
    instruction,
    via: "comment",
    actor,
    at: Date.parse(created_at),
    sequence: id,
  }));
}

export function repositoryOf(repository: RepositoryObject, installationId: number): RepositorySnapshot {
  return {
    host: HOST_NAME,
    hostId: String(repository.id),
    access: String(installationId),
    name: repository.full_name,
    url: repository.clone_url,
    defaultBranch: repository.default_branch,
  };
}
