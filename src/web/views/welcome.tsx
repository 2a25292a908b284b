import type { FC } from "hono/jsx";
import { Page } from "./layout.js";
import { Notice } from "./parts.js";

export const Welcome: FC<{ link: string; problem?: string }> = ({ link, problem }) => (
  <Page title="Sign in" isNarrow>
    <section class="panel hero">
      <h1>See what every agent is doing</h1>
      <p>You will see the guarded repositories that you can read on GitHub, and may do here what you may do there.</p>
      {problem && <Notice tone="bad">{problem}</Notice>}
      <a class="button primary" href={link}>
        Sign in with GitHub
      </a>
    </section>
  </Page>
);

export const SignInIsOff: FC<{ callback: string }> = ({ callback }) => (
  <Page title="Sign in" isNarrow>
    <section class="panel">
      <h1>The Guard is running, but nobody can sign in yet</h1>
      <ol>
        <li>
          On the App's settings page on GitHub, add the callback URL <code>{callback}</code>, and generate a client
          secret.
        </li>
        <li>
          Set <code>GITHUB_CLIENT_ID</code> and <code>GITHUB_CLIENT_SECRET</code>, and start the service again.
        </li>
      </ol>
    </section>
  </Page>
);
