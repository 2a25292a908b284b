const MEANINGS: Record<string, string> = {
  APP_ID: "the App ID on the App's settings page",
  PRIVATE_KEY_PATH: "the path of the App's private key, a .pem file (or PRIVATE_KEY, its text)",
  WEBHOOK_SECRET: "the webhook secret that you gave the App",
};

export function setupAdvice(missing: string[]): string {
  return [
    "Integration Guard is running, but guards nothing and accepts no webhook yet.",
    "Create a GitHub App as docs/install.md describes, set these variables, and start it again:",
    ...missing.map((name) => `  ${name.padEnd(18)}${MEANINGS[name]}`),
    "To watch it work with no GitHub App, run `npm run demo` in a clone of the project.",
  ].join("\n");
}
