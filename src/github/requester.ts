import type { OpenPull, Requester } from "../guard/request/requester.js";
import { shortened } from "../messages/text.js";
import type { Offer } from "../model/views.js";
import { hasBranch } from "./branches.js";
import { asRejection, type Caller } from "./caller.js";
import { hasStatus } from "./http.js";
import { setLabel } from "./labels.js";
import { commandsOf, hostTimeOf, subjectOf } from "./shapes.js";

const TITLE_LIMIT = 256;

export function requesterFor(caller: Caller): Requester {
  const { octokit, repo, actor } = caller;

  async function findPull({ branch, target: base }: Offer): Promise<OpenPull | undefined> {
    const query = { ...repo, state: "open", head: `${repo.owner}:${branch}`, base } as const;
    const found = (await octokit.pulls.list(query).catch(asRejection)).data.find(({ head }) => head.ref === branch);
    return found && openPullOf(found);
  }

  return {
    actor,
    hostTime: () => octokit.users.getAuthenticated().then(hostTimeOf, asRejection),
    hasBranch: (name) => hasBranch(caller, name).catch(asRejection),
    findPull,
    async openPull(offer, base) {
      const { branch: head, description: body } = offer;
      const title = shortened(offer.title || head, TITLE_LIMIT);
      try {
        return openPullOf((await octokit.pulls.create({ ...repo, head, base, body, title })).data);
      } catch (error) {
        // A call beside this one may have opened it.
        return (hasStatus(error, 422) && (await findPull(offer))) || asRejection(error);
      }
    },
    addLabel: (issue_number, name) =>
      octokit.issues.addLabels({ ...repo, issue_number, labels: [name] }).then(hostTimeOf, asRejection),
    removeLabel: (pull, name) => setLabel(caller, pull, name, false).catch(asRejection),
    comment: (issue_number, body) =>
      octokit.issues.createComment({ ...repo, issue_number, body }).then(({ data }) => commandsOf(data), asRejection),
  };
}

function openPullOf(pull: { number: number; head: { sha: string }; base: { ref: string } }): OpenPull {
  return { subject: subjectOf(pull.number), pull: pull.number, head: pull.head.sha, target: pull.base.ref };
}
