const STORED_ERROR_LIMIT = 2000;

// No pattern crosses a double quote, so a line of JSON stays JSON.
const SECRETS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s\\+/=]*/g,
  /\b(gh[pousr]|github_pat)_[\w.-]+/g,
  /\beyJ[\w-]+\.[\w-]+\.[\w-]+/g,
  /(?<=\bauthorization: *(basic|bearer|token) +)[\w.+/=-]+/gi,
  /(?<=:\/\/)[^/\s"]+(?=@)/g,
];

export function redact(text: string): string {
  return SECRETS.reduce((rest, secret) => rest.replace(secret, "[removed]"), text);
}

/** An error as it may be logged, stored or shown: its text alone, bounded, with secrets removed. */
export function errorText(error: unknown): string {
  return redact(error instanceof Error ? error.message : String(error)).slice(0, STORED_ERROR_LIMIT);
}
