import type { FC } from "hono/jsx";
import type { RejectionKind } from "../../model/rejection.js";
import { Page } from "./layout.js";
import { Prose } from "./parts.js";

const TITLES = {
  unauthenticated: "Not signed in",
  forbidden: "Not allowed",
  missing: "Not found",
  conflict: "That does not fit any more",
  invalid: "That cannot be done",
  fault: "Something went wrong",
};

export const Problem: FC<{ kind: RejectionKind | "fault"; message: string }> = ({ kind, message }) => (
  <Page title={TITLES[kind]} isNarrow>
    <section class="panel hero">
      <h1>{TITLES[kind]}</h1>
      <p>
        <Prose text={message} />
      </p>
      <a class="button" href="/">
        Go to the start
      </a>
    </section>
  </Page>
);
