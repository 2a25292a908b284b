import type { ReviewGap } from "../model/reviews.js";
import { code, listed, plural } from "./text.js";
import type { WaitWording } from "./wording.js";

const ASK = { next: "Ask for that review.", isPlain: true };

export function reviewWording(gap: ReviewGap): WaitWording {
  switch (gap.kind) {
    case "changes-requested": {
      const reviewers = listed(gap.by.map(code));
      return {
        title: `waiting on changes requested by ${reviewers}`,
        next: `Changes were requested by ${reviewers}. It lands once they approve, or their review is dismissed.`,
      };
    }
    case "approvals":
      return {
        title: `waiting for ${plural(gap.missing, "approval")}${gap.ofHead ? " of the latest commit" : ""}`,
        ...ASK,
      };
    case "code-owners":
      return {
        title: `waiting for code owners: ${listed(gap.owners.map(code))}`,
        ...(gap.unknown.length === 0
          ? ASK
          : {
              next: `The Guard cannot tell who stands behind ${listed(gap.unknown.map(code))} in CODEOWNERS, so no approval counts as theirs. Grant the App read access to the organisation's Members, and name people by login, not by e-mail.`,
            }),
      };
    case "last-push":
      return { title: "waiting for an approval of the latest commit by someone who did not push it", ...ASK };
    case "open-threads":
      return {
        title: `waiting on ${plural(gap.count, "unresolved conversation")}`,
        next: "Branch rules want every review conversation resolved. It lands once they are.",
      };
    case "host-review":
      return { title: "waiting for a review that GitHub requires", ...ASK };
  }
}
