import type { FC, PropsWithChildren } from "hono/jsx";
import { hasTypedText, labelOf, type UnsentForm } from "../forms.js";
import { type Account, Form, Page, type PageContext, RepositoryPage } from "./layout.js";
import { capitalised, LinkButton, Paragraph } from "./parts.js";

const BUTTONS: Record<string, string> = {
  settings: "Save",
  cancel: "Cancel the request",
  unhold: "Lift the hold",
  "sign-out": "Sign out",
};

export interface Failure {
  title: string;
  message: string;
  back: string;
  /** As much as is known of who is asking, and where. */
  person?: Account;
  place?: PageContext;
  form?: UnsentForm;
  /** Whether to offer sending the form again. Otherwise its text is only shown. */
  mayResend?: boolean;
}

const Field: FC<{ name: string; value: string; isLocked: boolean }> = ({ name, value, isLocked }) => {
  const label = labelOf(name);
  if (label === undefined) return <input type="hidden" name={name} value={value} />;
  const rows = Math.min(12, Math.max(value.split("\n").length, Math.ceil(value.length / 60)));
  return (
    <div class="field">
      <label for={name}>{label}</label>
      <textarea id={name} name={name} rows={rows} readonly={isLocked}>
        {value}
      </textarea>
    </div>
  );
};

/** `children` are further things to press, and come first. */
export const FailurePage: FC<PropsWithChildren<Failure>> = (failure) => {
  const { title, message, back, person, place, form, mayResend = false, children } = failure;
  const verb = form?.action.split("?")[0]?.split("/").at(-1) ?? "";
  const actions = (
    <div class="actions">
      {children}
      {form && mayResend && (
        <button type="submit" class={children ? undefined : "primary"}>
          {BUTTONS[verb] ?? capitalised(verb)}
        </button>
      )}
      <LinkButton href={back}>{back === "/" ? "Go to the start" : "Go back"}</LinkButton>
    </div>
  );
  const content = (
    <section class="panel">
      <h1>{title}</h1>
      <Paragraph text={message} />
      {form && (mayResend || hasTypedText(form)) ? (
        <Form action={form.action} person={person ?? { csrf: "" }}>
          {form.fields.map(([name, value]) => (
            <Field name={name} value={value} isLocked={!mayResend} />
          ))}
          {actions}
        </Form>
      ) : (
        actions
      )}
    </section>
  );
  return place ? (
    <RepositoryPage place={place} title={title} isNarrow>
      {content}
    </RepositoryPage>
  ) : (
    <Page title={title} person={person} isNarrow>
      {content}
    </Page>
  );
};
