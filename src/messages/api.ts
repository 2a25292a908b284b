import { WHERE_TO_SET } from "./settings.js";
import { code, listed, shortId } from "./text.js";

export const NO_TOKEN = "Send a GitHub token as `Authorization: Bearer <token>`.";
export const BAD_TOKEN = "GitHub does not accept this token. It may have expired.";
/** One answer for both, so that nobody learns which private repositories exist. */
export const NO_REPOSITORY = "There is no such repository that you can read and that the Guard is installed on.";
export const NOT_AN_ADMIN = "That takes admin access to the repository.";

export function refusedByGitHub(words: string): string {
  return `GitHub refused this token's request: ${words}`;
}

export function mayNotWrite(login: string, isUnlistedBot: boolean): string {
  const fix = isUnlistedBot
    ? `List it under \`agents.accounts\` ${WHERE_TO_SET}.`
    : "That takes write access to the repository.";
  return `${code(login)} may read here, but not change anything. ${fix}`;
}

export function notGuarded(target: string, targets: string[]): string {
  return `${code(target)} is not guarded. Aim at ${listed(targets.map(code)) || "a guarded branch"}, or add it to \`targets\` ${WHERE_TO_SET}.`;
}

export function otherHead(pull: number, actual: string, wanted: string): string {
  return `#${pull} is at ${shortId(actual)}, not ${shortId(wanted)}. Push that commit, or pull what someone else has pushed, and ask again.`;
}

export function pullVanished(pull: number): string {
  return `#${pull} was closed or retargeted just now. Look at it, and ask again.`;
}

export function gitHubFailed(cause: string): string {
  return `GitHub failed: ${cause}. Part of the request may have taken effect, and it is safe to send again.`;
}
