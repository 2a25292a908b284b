import { appendFile, rm } from "node:fs/promises";
import { join } from "node:path";
import PQueue from "p-queue";
import { readRefs } from "../git/history.js";
import { git } from "../git/run-git.js";
import { accountView } from "../views/owners.js";
import { emit } from "./events.js";
import { deselect, install } from "./installations.js";
import type { Account, Hub, Repository } from "./model.js";
import { closePull, pullsFrom } from "./pulls.js";
import { repositorySettings } from "./settings.js";
import { nextOwnerId, timestamp } from "./stamps.js";

const GIT_CONFIG = `[core]
  logAllRefUpdates = always
  fsync = none
[gc]
  auto = 0
[maintenance]
  auto = false
[receive]
  autogc = false
  hideRefs = refs/pull
[uploadpack]
  allowAnySHA1InWant = true
  allowFilter = true
`;

export function findRepository(hub: Hub, fullName: string): Repository | undefined {
  return hub.repositories.get(fullName.toLowerCase());
}

/** Creates an empty repository, or a fork of `parent`. */
export async function createRepository(hub: Hub, owner: Account, name: string, parent?: Repository) {
  const fullName = `${owner.login}/${name}`;
  if (findRepository(hub, fullName)) throw new Error(`The sandbox already has a repository named ${fullName}.`);
  const id = nextOwnerId();
  const repository: Repository = {
    id,
    owner,
    name,
    fullName,
    gitDir: join(hub.folder, `${id}.git`),
    defaultBranch: "main",
    createdAt: timestamp(),
    pushedAt: timestamp(),
    ...(parent && { parent }),
    refQueue: parent?.refQueue ?? new PQueue({ concurrency: 1 }),
    refs: new Map(),
    commits: new Map(),
    collaborators: new Map([[owner, "admin"]]),
    settings: repositorySettings.parse({}),
    rulesets: [],
    protections: new Map(),
    mergeQueue: [],
    refusals: new Set(),
    activity: [],
    labels: [],
    pulls: [],
    comments: [],
    checkSuites: [],
    checkRuns: [],
    statuses: [],
    disabledWorkflows: new Set(),
  };
  const command = parent ? ["clone", parent.gitDir] : ["init", `--initial-branch=${repository.defaultBranch}`];
  await git(hub.folder, [...command, "--bare", "--quiet", "--template=", repository.gitDir], {
    GIT_DEFAULT_REF_FORMAT: "files",
  });
  await appendFile(join(repository.gitDir, "config"), GIT_CONFIG);
  if (parent) repository.refs = readRefs(repository);
  hub.repositories.set(fullName.toLowerCase(), repository);
  return repository;
}

export function renameRepository(hub: Hub, repository: Repository, name: string, sender: Account): void {
  const changes = { repository: { name: { from: repository.name } } };
  move(hub, repository, repository.owner, name);
  emit(hub, repository, "repository", sender, { action: "renamed", changes });
}

/** The App follows the repository only if the new owner has installed it too. */
export function transferRepository(hub: Hub, repository: Repository, owner: Account, name: string, sender: Account) {
  const from = { [repository.owner.type === "User" ? "user" : "organization"]: accountView(hub, repository.owner) };
  deselect(hub, repository);
  move(hub, repository, owner, name);
  repository.collaborators.set(owner, "admin");
  if (hub.installations.some(({ account }) => account === owner)) install(hub, repository);
  emit(hub, repository, "repository", sender, { action: "transferred", changes: { owner: { from } } });
}

function move(hub: Hub, repository: Repository, owner: Account, name: string): void {
  hub.repositories.delete(repository.fullName.toLowerCase());
  hub.formerNames.set(repository.fullName.toLowerCase(), repository);
  Object.assign(repository, { owner, name, fullName: `${owner.login}/${name}` });
  hub.repositories.set(repository.fullName.toLowerCase(), repository);
  for (const { head } of pullsFrom(repository)) head.owner = owner;
}

export function deleteRepository(hub: Hub, repository: Repository): Promise<void> {
  return repository.refQueue.add(async () => {
    for (const pull of pullsFrom(repository).filter((pull) => pull.repository !== repository)) {
      pull.head.repository = null;
      if (pull.state === "open") closePull(hub, pull, { account: hub.admin });
    }
    emit(hub, repository, "repository", hub.admin, { action: "deleted" });
    deselect(hub, repository);
    hub.repositories.delete(repository.fullName.toLowerCase());
    for (const [name, other] of hub.formerNames) if (other === repository) hub.formerNames.delete(name);
    await rm(repository.gitDir, { recursive: true, force: true });
  });
}
