import type { Card } from "../model/card.js";
import { LABELS } from "../model/labels.js";
import type { Lapse, Notice } from "../model/notice.js";
import { notUpdatedText } from "./branch-update.js";
import { markdown } from "./markdown.js";
import { WHERE_TO_SET } from "./settings.js";
import { code, shortened, shortId } from "./text.js";
import { cardName, HOW_TO_ASK } from "./waits.js";

const HELP = `| Comment or label | What it does |
|---|---|
| \`/guard land\` or \`${LABELS.ready}\` | Land this pull request once it is clear and its checks pass |
| \`/guard cancel\` | Withdraw that request |
| \`${LABELS.hold}\` | Keep the request, but land nothing until the label is removed |
| \`${LABELS.priority}\` | Land it ahead of those that were asked for earlier |
| \`/guard retry\` | Judge it again, and try a refused push again |
| \`/guard update\` | Add the Guard's merge of the target to this branch |
| \`/guard accept <finding id> <reason>\` | Let it land in spite of one finding |
| \`/guard pause <reason>\`, \`/guard resume\` | Stop all landing in this repository, and start it again |
| \`/guard help\` | Show this table |`;

/** Empty when the notice no longer says anything of use. */
export function noticeInMarkdown(card: Card): string {
  const { notice } = card;
  if (!notice) return "";
  if (notice.kind === "help") return HELP;
  const text = markdown(noticeText(notice, card));
  return notice.kind === "unreadable" ? `${text}\n\n${HELP}` : text;
}

function noticeText(notice: Notice, card: Card): string {
  switch (notice.kind) {
    case "help":
      return "";
    case "unreadable":
      return `Nothing was done: ${code(shortened(notice.text, 200))} is not a command. Write one as this table has it.`;
    case "too-late":
      if (card.landing) return `The withdrawal came too late: this landed as ${shortId(card.landing.commit)}.`;
      return card.stage ? "The push has already begun, so the withdrawal may be too late." : "";
    case "paused":
      return "Landing was paused for the whole repository. To start it again, comment `/guard resume` on any pull request.";
    case "resumed":
      return "Landing was resumed.";
    case "not-updated":
      return notUpdatedText(notice);
    case "not-allowed":
      return `Nothing was done: ${code(notice.login)} may not ${notice.verb} here. ${whoMay(notice)}`;
    case "no-such-finding":
      return `Nothing was accepted: the present verdict has no finding ${code(shortened(notice.finding, 40))}.`;
    case "cannot-accept":
      return `Finding ${code(notice.finding)} cannot be accepted: with it there is nothing sound to land.`;
    default: {
      const next = card.closedAt === null ? ` To land it as it is now, ${HOW_TO_ASK}.` : "";
      return `The request to land was withdrawn: ${lapseText(notice)}.${next}`;
    }
  }
}

function whoMay({ bot, verb }: Extract<Notice, { kind: "not-allowed" }>): string {
  if (!bot) return "That takes write access to the repository.";
  if (verb === "accept" || verb === "resume") return "That takes a person with write access.";
  return `A bot may, once it is listed under \`agents.accounts\` ${WHERE_TO_SET}.`;
}

export function lapseText(lapse: Lapse): string {
  switch (lapse.kind) {
    case "pushed":
      return lapse.by === null
        ? "the branch has moved since, and who pushed could not be established"
        : `${code(lapse.by)} has pushed since, and may not ask to land`;
    case "retargeted":
      return `the pull request now aims at ${code(lapse.to)}`;
    case "parent-left":
      return `${cardName(lapse.parent)} was closed or retargeted without landing, and this branch holds its commits`;
    case "reset":
      return "the pull request has been reopened or retargeted since";
    case "abandoned":
      return "no `land` command is waiting for this commit";
    case "unproven":
      return "it could not be established which commit and target it was meant for";
  }
}
