const MEANINGS: Record<string, string> = {
  APP_ID: "the App ID on the App's settings page",
  PRIVATE_KEY_PATH: "the path of the App's private key, a .pem file (or PRIVATE_KEY, its text)",
  WEBHOOK_SECRET: "the webhook secret that you gave the App",
};

/** `link` opens first-run set-up, and holds its token. */
export function setupAdvice(missing: string[], link?: string): string {
  return [
    "Integration Guard is running, but guards nothing and accepts no webhook yet.",
    ...(link ? ["Open this address to create its GitHub App. Whoever has it can do that, once:", `  ${link}`] : []),
    `${link ? "For an App that you already have" : "To use your App"}, set these variables and start it again:`,
    ...missing.map((name) => `  ${name.padEnd(18)}${MEANINGS[name]}`),
    "To watch it work with no GitHub App, run `npm run demo` in a clone of the project.",
  ].join("\n");
}
