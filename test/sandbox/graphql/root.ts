import { allows, NEEDS, type Need } from "../http/access.js";
import type { Caller } from "../http/authentication.js";
import { dequeue, enqueue } from "../state/merge-queue.js";
import type { Hub, Pull } from "../state/model.js";
import { setDraft } from "../state/pulls.js";
import { findRepository } from "../state/repositories.js";
import { resolveThread } from "../state/reviews.js";
import { nodeId } from "../state/stamps.js";
import { actorNode, Failure, pullNode, threadNode } from "./nodes.js";

interface Mutation {
  input: { pullRequestId?: string; id?: string; expectedHeadOid?: string; clientMutationId?: string };
}

/** The resolvers of `Query` and `Mutation`, for one caller. */
export function rootFor(hub: Hub, caller: Caller) {
  function pullWith(id: string | undefined): Pull {
    const pull = [...hub.repositories.values()]
      .filter((repository) => allows(hub, caller, repository, NEEDS.readPulls))
      .flatMap(({ pulls }) => pulls)
      .find((candidate) => nodeId("PR", candidate.id) === id);
    if (!pull) throw new Failure("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
    return pull;
  }

  function permit({ repository }: Pull, need: Need): void {
    if (!allows(hub, caller, repository, need)) {
      const refusal = `${caller.account.login} does not have the correct permissions`;
      throw new Failure("FORBIDDEN", caller.kind === "user" ? refusal : "Resource not accessible by integration");
    }
    if (need.level === "write" && repository.settings.archived) {
      throw new Failure("FORBIDDEN", "Repository was archived so is read-only");
    }
  }

  function toggleDraft({ input }: Mutation, draft: boolean) {
    const pull = pullWith(input.pullRequestId);
    permit(pull, pull.author === caller.account ? NEEDS.proposePulls : NEEDS.editPulls);
    if (pull.state !== "open") throw new Failure("UNPROCESSABLE", "The pull request is closed");
    setDraft(hub, pull, draft, caller);
    return { ...input, pullRequest: pullNode(hub, pull) };
  }

  return {
    viewer: { ...actorNode(caller.account), login: caller.account.login },
    node: ({ id }: { id: string }) => pullNode(hub, pullWith(id)),
    repository({ owner, name }: { owner: string; name: string }) {
      const repository =
        findRepository(hub, `${owner}/${name}`) ?? hub.formerNames.get(`${owner}/${name}`.toLowerCase());
      if (!repository || !allows(hub, caller, repository, NEEDS.metadata)) {
        throw new Failure("NOT_FOUND", `Could not resolve to a Repository with the name '${owner}/${name}'.`);
      }
      return {
        id: nodeId("R", repository.id),
        databaseId: repository.id,
        nameWithOwner: repository.fullName,
        pullRequest({ number }: { number: number }) {
          const pull = repository.pulls[number - 1];
          if (!pull) throw new Failure("NOT_FOUND", `Could not resolve to a PullRequest with the number of ${number}.`);
          permit(pull, NEEDS.readPulls);
          return pullNode(hub, pull);
        },
      };
    },
    markPullRequestReadyForReview: (mutation: Mutation) => toggleDraft(mutation, false),
    convertPullRequestToDraft: (mutation: Mutation) => toggleDraft(mutation, true),
    resolveReviewThread({ input }: { input: { threadId: string } }) {
      const isMeant = ({ id }: { id: number }) => nodeId("PRRT", id) === input.threadId;
      const pull = [...hub.repositories.values()]
        .flatMap(({ pulls }) => pulls)
        .find(({ threads }) => threads.some(isMeant));
      const thread = pull?.threads.find(isMeant);
      if (!pull || !thread)
        throw new Failure("NOT_FOUND", `Could not resolve to a node with the global id of '${input.threadId}'`);
      permit(pull, pull.author === caller.account ? NEEDS.proposePulls : NEEDS.editPulls);
      resolveThread(hub, pull, thread, caller);
      return { ...input, thread: threadNode(thread) };
    },
    async enqueuePullRequest({ input }: Mutation) {
      const pull = pullWith(input.pullRequestId);
      permit(pull, NEEDS.writeContents);
      const moved = input.expectedHeadOid && input.expectedHeadOid !== pull.head.sha;
      const refusal = moved ? "Head branch was modified" : await enqueue(hub, pull, caller);
      if (refusal) throw new Failure("UNPROCESSABLE", refusal);
      return {
        ...input,
        mergeQueueEntry: { position: pull.repository.mergeQueue.length, pullRequest: pullNode(hub, pull) },
      };
    },
    async dequeuePullRequest({ input }: Mutation) {
      const pull = pullWith(input.id);
      permit(pull, NEEDS.writeContents);
      if (!(await dequeue(hub, pull))) throw new Failure("UNPROCESSABLE", "Pull request is not in the queue");
      return { ...input, mergeQueueEntry: null };
    },
  };
}
