// What the Guard says of CI on a card's head.
import type { CiObstacle, MissingChecks, NamedChecks } from "../model/ci/obstacle.js";
import { BY_HAND } from "./branch-update.js";
import { code, listed, plural, shortened } from "./text.js";
import type { WaitWording } from "./wording.js";

const RESTART = code('git commit --allow-empty -m "Run CI" && git push');

export function checksWording(wait: CiObstacle): WaitWording {
  if (wait.kind === "first-check") return { title: "waiting up to two minutes for checks that skipped the draft" };
  const [names, links] = [namesOf(wait), linksOf(wait)];
  switch (wait.kind) {
    case "pending-checks":
      return { title: `waiting for checks: ${names}`, links };
    case "unapproved-checks":
      return {
        title: "waiting for someone to approve its workflows",
        next: "Its workflows do not start until someone with write access approves them on the pull request.",
        links,
      };
    case "failed-checks":
      return {
        title: `checks failed: ${names}`,
        next: `These checks failed: ${names}. Push a fix or run them again; it lands when they pass.`,
        links,
      };
    case "missing-checks":
      return { title: `no result from ${names}`, next: `${causeAndCure(wait)}${waiver(wait)}`, links };
  }
}

function causeAndCure(wait: MissingChecks): string {
  const silent = `There is no result from ${namesOf(wait, 20)}`;
  return {
    timeout: `${silent} after ${plural(wait.minutes, "minute")}. See that CI runs on this branch and that no commit says \`[skip ci]\`, then start it with ${RESTART}. If it is only slow, the card lands when it passes.`,
    approval: `${silent}, since nobody has approved its workflows. Someone with write access can, on the pull request.`,
    conflict: `${silent}: GitHub sees a conflict, and starts no workflow until that is gone. ${BY_HAND}`,
    "new-base": `${silent}: GitHub starts no workflow when a pull request gets a new base. Start it with ${RESTART}.`,
    fork: `${silent}, which runs on pushes alone, and a fork's pushes start nothing here. Add \`pull_request\` to the workflow's triggers, or bring the work to a branch of this repository.`,
    draft: `${silent}, which was skipped while this was a draft. Start it with ${RESTART}, and add \`ready_for_review\` to the workflow's \`types\`.`,
  }[wait.cause];
}

function waiver({ id }: MissingChecks): string {
  return id === undefined
    ? ""
    : ` If it is not meant to run here, a person may comment ${code(`/guard accept ${id} <reason>`)}, or name the checks in \`checks.required\`.`;
}

function namesOf({ names }: NamedChecks, most?: number): string {
  const quoted = names.map((name) => code(shortened(name, 60)));
  return listed(quoted, most);
}

function linksOf({ urls = {} }: NamedChecks): WaitWording["links"] {
  return Object.entries(urls).map(([name, url]) => ({ name, url }));
}
