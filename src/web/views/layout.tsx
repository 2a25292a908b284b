import { raw } from "hono/html";
import type { Child, FC, PropsWithChildren } from "hono/jsx";
import type { Person } from "../sessions.js";
import { Notice } from "./parts.js";

/** One person in one repository. */
export interface PageContext {
  person: Person;
  /** `owner/repo` */
  name: string;
  /** Its board's. */
  path: string;
  gitHubUrl: string;
  canPush: boolean;
  isAdmin: boolean;
  /** What became of the person's last action, where the page itself cannot show that yet. */
  notice?: string;
}

/** While GitHub fails, only the session is known, and not whose it is. */
export type Account = Pick<Person, "csrf"> & Partial<Pick<Person, "actor">>;

const TABS = {
  Board: "",
  Queue: "/queue",
  Insights: "/insights",
  "Audit log": "/audit",
  Settings: "/settings",
  Doctor: "/doctor",
};

interface PageProps {
  title: string;
  person?: Account;
  navigation?: Child;
  /** The event stream whose news brings each part marked `data-live` up to date. */
  events?: string;
  isNarrow?: boolean;
}

export const Page: FC<PropsWithChildren<PageProps>> = ({ title, person, navigation, events, isNarrow, children }) => (
  <>
    {raw("<!doctype html>")}
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title} · Integration Guard</title>
        <link rel="icon" href="/assets/icon.svg" />
        <link rel="stylesheet" href="/assets/app.css" />
        <link rel="stylesheet" href="/assets/cards.css" />
        <link rel="stylesheet" href="/assets/reports.css" />
        {events && <script type="module" src="/assets/live.js" />}
      </head>
      <body data-events={events}>
        <a class="skip" href="#main">
          Skip to content
        </a>
        <header class="top">
          <a class="brand" href="/">
            <img src="/assets/icon.svg" alt="" width="24" height="24" />
            Integration Guard
          </a>
          {navigation}
          {person && (
            <Form class="account" action="/sign-out" person={person}>
              <span>{person.actor?.login}</span>
              <button type="submit" class="plain">
                Sign out
              </button>
            </Form>
          )}
        </header>
        <main id="main" class={isNarrow ? "narrow" : undefined}>
          {children}
        </main>
      </body>
    </html>
  </>
);

interface RepositoryPageProps extends PropsWithChildren {
  place: PageContext;
  title: string;
  tab?: keyof typeof TABS;
  isLive?: boolean;
  isNarrow?: boolean;
}

export const RepositoryPage: FC<RepositoryPageProps> = ({ place, title, tab, isLive, isNarrow, children }) => {
  const navigation = (
    <nav aria-label={place.name}>
      <span class="repository">{place.name}</span>
      {Object.entries(TABS)
        .filter(([name]) => name !== "Doctor" || place.isAdmin)
        .map(([name, path]) => (
          <a href={place.path + path} aria-current={name === tab ? "page" : undefined}>
            {name}
          </a>
        ))}
    </nav>
  );
  const events = isLive ? `/api/v1${place.path}/events` : undefined;
  return (
    <Page title={`${title} · ${place.name}`} {...{ person: place.person, navigation, events, isNarrow }}>
      <div id="notice" data-live>
        {place.notice && <Notice tone="warn">{place.notice}</Notice>}
      </div>
      {children}
    </Page>
  );
};

type FormProps = PropsWithChildren<{ action: string; person: Pick<Person, "csrf">; class?: string }>;

export const Form: FC<FormProps> = ({ person, children, ...attributes }) => (
  <form method="post" {...attributes}>
    <input type="hidden" name="csrf" value={person.csrf} />
    {children}
  </form>
);
