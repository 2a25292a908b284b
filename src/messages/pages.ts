// What the pages say when something did not go as asked.

export const FAILURE_TITLES = {
  unauthenticated: "You are signed out",
  forbidden: "Not allowed",
  missing: "Not found",
  conflict: "That does not fit any more",
  invalid: "That cannot be done",
  github: "A request to GitHub failed",
  fault: "Something went wrong",
  unsent: "Not sent yet",
};

export const FAULT = "The service's log has the cause. Try again in a moment.";
export const SIGNED_OUT = "Your sign-in has ended, so nothing was changed.";
export const SIGNED_OUT_WITH_TEXT = `${SIGNED_OUT} What you typed is kept: sign in, and you can send it.`;
export const SIGNED_OUT_WITH_LONG_TEXT = `${SIGNED_OUT} Sign in in another tab, and then send what you typed from here.`;
export const SIGNED_IN_AGAIN = "You are signed in again. Here is what you typed, which has not been sent yet.";
export const STALE_FORM = "That form is not from this sign-in, so nothing was changed.";
export const ACTION_IS_STORED =
  "What you asked for is stored, but the pull request could not be read from GitHub just now. The Guard keeps trying and will then carry it out, so there is no need to press again.";

export function gitHubFailed(cause: string, after: "reading" | "nothing-changed" | "unconfirmed"): string {
  const advice = {
    reading: "Try again in a moment.",
    "nothing-changed": "Nothing was changed. Try again in a moment.",
    unconfirmed: "It may have made the change all the same. Sending it again does no harm.",
  }[after];
  return `GitHub failed: ${cause}. ${advice}`;
}

export function formTooLarge(megabytes: number): string {
  return `The form is over the limit of ${megabytes} MB, so nothing was changed.`;
}
