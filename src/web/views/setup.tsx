import type { FC, PropsWithChildren } from "hono/jsx";
import type { AppPlan } from "../../github/manifest-flow.js";
import { Form, Page } from "./layout.js";
import { capitalised, LinkButton, MainButton, Notice } from "./parts.js";

/** What is typed has to fit in a cookie. */
export const FIELD_LIMIT = 250;
const STEPS = ["Name the App", "Create it", "Install it", "Check"];

const Step: FC<PropsWithChildren<{ index: number; title: string }>> = ({ index, title, children }) => (
  <Page title={title} isNarrow>
    <ol class="steps">
      {STEPS.map((name, at) => (
        <li aria-current={at === index ? "step" : undefined}>{name}</li>
      ))}
    </ol>
    <section class="panel">
      <h1>{title}</h1>
      {children}
    </section>
  </Page>
);

type FieldProps = { name: string; label: string; hint: string; value?: string; problem?: string; isSet?: boolean };

const Field: FC<FieldProps> = ({ name, label, hint, value, problem, isSet }) => (
  <div class="field">
    <label for={name}>{label}</label>
    <input
      id={name}
      name={name}
      value={value}
      readonly={isSet}
      maxlength={FIELD_LIMIT}
      autocomplete="off"
      aria-describedby={`${name}-about`}
      aria-invalid={problem ? "true" : undefined}
    />
    <div id={`${name}-about`}>
      {problem && <p class="problem">{capitalised(problem)}.</p>}
      <p class="hint">{hint}</p>
    </div>
  </div>
);

type GateProps = { missing: string[]; isOpen: boolean; isWrong: boolean };

export const SetupGate: FC<GateProps> = ({ missing, isOpen, isWrong }) => (
  <Page title="Set up" isNarrow>
    <section class="panel">
      <h1>Set up Integration Guard</h1>
      <p>The service is running, but has no GitHub App, so it guards nothing yet.</p>
      {isOpen && (
        <form action="/setup">
          <Field
            name="token"
            label="Set-up token"
            hint="It ends the address that the service printed in its terminal. Each start makes a new one."
            problem={isWrong ? "that is not the token" : undefined}
          />
          <MainButton>Continue</MainButton>
        </form>
      )}
      <p class="hint">
        For an App that you already have, set{" "}
        {missing.map((name, index) => (
          <>
            {index > 0 && ", "}
            <code>{name}</code>
          </>
        ))}{" "}
        and start the service again.
      </p>
    </section>
  </Page>
);

type Problems = Partial<Record<keyof AppPlan, string[]>>;
type PlanProps = { csrf: string; plan: AppPlan; isAddressSet: boolean; problems?: Problems };

export const PlanApp: FC<PlanProps> = ({ csrf, plan, isAddressSet, problems }) => {
  const about = (name: keyof AppPlan) => ({ name, value: plan[name], problem: problems?.[name]?.[0] });
  return (
    <Step index={0} title="Name your GitHub App">
      <Form action="/setup" person={{ csrf }}>
        <Field
          {...about("name")}
          label="Name"
          hint="It has to be unique on GitHub. Comments and checks appear under it."
        />
        <Field
          {...about("organization")}
          label="Organisation"
          hint="The one that owns the repositories. Leave it blank for your own account."
        />
        <Field
          {...about("publicUrl")}
          label="This service's address"
          isSet={isAddressSet}
          hint={`Where people sign in, and where GitHub sends webhooks. ${isAddressSet ? "GUARD_PUBLIC_URL sets it." : "A laptop's own address works too."}`}
        />
        <MainButton>Continue</MainButton>
      </Form>
      <script type="module" src="/assets/keep-typed.js" />
    </Step>
  );
};

export const Unreachable: FC<{ address: string }> = ({ address }) => (
  <Notice tone="warn">
    <p>
      <strong>
        GitHub cannot reach <code>{address}</code>,
      </strong>{" "}
      so it sends no webhook there.
    </p>
    <p>
      The Guard works anyway, by asking GitHub for news once a minute. Only the buttons on its check runs do nothing.
      For answers at once, give the service a public HTTPS address, set <code>GUARD_PUBLIC_URL</code>, and in the App's
      settings on GitHub set the callback and webhook URLs to match, and switch the webhook on with the secret in{" "}
      <code>app.json</code>.
    </p>
  </Notice>
);

type ConfirmProps = { plan: AppPlan; manifest: object; action: string; isReachable: boolean };

export const ConfirmApp: FC<ConfirmProps> = ({ plan, manifest, action, isReachable }) => (
  <Step index={1} title="Create the App on GitHub">
    <p>
      GitHub will ask you to confirm <strong>{plan.name}</strong>, a private App of{" "}
      {plan.organization ? <strong>{plan.organization}</strong> : "your own account"}, and then send you back here.
    </p>
    {!isReachable && <Unreachable address={plan.publicUrl} />}
    <form method="post" action={action} class="actions">
      <input type="hidden" name="manifest" value={JSON.stringify(manifest)} />
      <MainButton>Create it on GitHub</MainButton>
      <LinkButton href="/setup">Back</LinkButton>
    </form>
  </Step>
);

export const InstallApp: FC<{ installUrl: string; folder: string }> = ({ installUrl, folder }) => (
  <Step index={2} title="The App exists. Now install it">
    <p>
      Its credentials are in <code>{folder}/app.json</code>, which only this machine's user can read. Back that file up:
      GitHub does not show them again. Set-up is now closed.
    </p>
    <p>Choose the repositories to guard. You then sign in here, and the Guard checks that it could land on them.</p>
    <a class="button primary" href={installUrl}>
      Choose repositories
    </a>
  </Step>
);
