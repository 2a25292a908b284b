// First-run set-up. These routes exist only while the service has no App.
import { type Context, Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import type { Logger } from "pino";
import { z } from "zod";
import type { Credentials } from "../../github/credentials.js";
import {
  type AppPlan,
  canGitHubReach,
  convertManifest,
  manifestFor,
  registrationUrl,
} from "../../github/manifest-flow.js";
import { requireRoomForApp, saveApp } from "../../github/saved-app.js";
import { apiUrlOf, type Environment, originSchema, webUrlOf } from "../../model/environment.js";
import { errorText } from "../../model/redact.js";
import { Rejection } from "../../model/rejection.js";
import { formOf, requireOwnForm } from "../forms.js";
import { addPageShell } from "../page-shell.js";
import { newSecret, SealedCookie } from "../sealed-cookie.js";
import { ConfirmApp, InstallApp, PlanApp, SetupGate } from "../views/setup.js";

export interface FirstRun {
  env: Environment;
  /** The variables that would name an App. */
  missing: string[];
  /** Printed in the terminal. With none, the environment names part of an App, and there is no set-up. */
  token: string | undefined;
  startWith(credentials: Credentials): Promise<void>;
}

interface Progress {
  csrf: string;
  /** Set once the operator has been sent to GitHub. */
  sent?: { state: string; publicUrl: string };
}

/** As long as GitHub keeps the code that it sends back. */
const LIFE_SECONDS = 3600;

const planSchema = z.object({
  name: z.string().min(1, "give it a name").max(34, "GitHub allows 34 characters at most"),
  organization: z.string().regex(/^[\w-]{0,39}$/, "write only the organisation's login, as in its address"),
  publicUrl: originSchema,
});

export function setupPages({ env, missing, token, startWith }: FirstRun, log: Logger): Hono {
  const apiUrl = apiUrlOf(env);
  const webUrl = webUrlOf(apiUrl);
  const isSecure = env.GUARD_PUBLIC_URL?.startsWith("https:") ?? false;
  const cookie = new SealedCookie<Progress>({
    name: "guard_setup",
    secret: newSecret(),
    lifeSeconds: LIFE_SECONDS,
    isSecure,
  });
  let isConverting = false;

  async function progressOf(c: Context): Promise<Progress> {
    const progress = await cookie.read(c);
    if (!progress)
      throw new Rejection("forbidden", "Set-up needs the address that the service printed when it started.");
    return progress;
  }

  const pages = new Hono();
  addPageShell(pages, webUrl, log);

  pages.get("/setup", async (c) => {
    const typed = c.req.query("token")?.trim();
    if (token !== undefined && typed !== undefined && (await timingSafeEqual(typed, token))) {
      await cookie.write(c, { csrf: newSecret() });
      return c.redirect("/setup");
    }
    const progress = typed === undefined ? await cookie.read(c) : undefined;
    const isWrong = typed !== undefined;
    if (!progress)
      return c.html(
        <SetupGate missing={missing} isOpen={token !== undefined} isWrong={isWrong} />,
        isWrong ? 403 : 200,
      );
    // Names are unique across GitHub.
    const name = `Integration Guard ${newSecret().replace(/\D/g, "").slice(0, 4)}`.trim();
    const plan = { name, organization: "", publicUrl: env.GUARD_PUBLIC_URL ?? new URL(c.req.url).origin };
    return c.html(<PlanApp csrf={progress.csrf} plan={plan} />);
  });

  pages.post("/setup", async (c) => {
    const { csrf } = await progressOf(c);
    await requireOwnForm(c, csrf);
    const form = await formOf(c);
    const typed: AppPlan = {
      name: form("name"),
      organization: form("organization").replace(/^@/, ""),
      publicUrl: form("publicUrl"),
    };
    const { data: plan, error } = planSchema.safeParse({
      ...typed,
      publicUrl: env.GUARD_PUBLIC_URL ?? typed.publicUrl,
    });
    if (!plan) return c.html(<PlanApp csrf={csrf} plan={typed} problems={z.flattenError(error).fieldErrors} />, 422);
    await requireRoomForApp(env.GUARD_DATA_DIR).catch((error: unknown) => {
      throw new Rejection(
        "conflict",
        `The credentials could not be stored. Set \`GUARD_DATA_DIR\`: ${errorText(error)}`,
      );
    });

    const state = newSecret();
    await cookie.write(c, { csrf, sent: { state, publicUrl: plan.publicUrl } });
    // Behind a proxy only the browser knows where it is.
    const returnTo = originSchema.safeParse(c.req.header("origin")).data ?? new URL(c.req.url).origin;
    const manifest = await manifestFor(plan, webUrl, returnTo);
    const action = registrationUrl(plan, webUrl, state);
    return c.html(
      <ConfirmApp
        plan={plan}
        manifest={manifest}
        action={action}
        isReachable={canGitHubReach(plan.publicUrl, webUrl)}
      />,
    );
  });

  pages.get("/setup/created", async (c) => {
    const { sent } = await progressOf(c);
    const { code = "", state } = c.req.query();
    if (!sent || state !== sent.state) throw new Rejection("forbidden", "That App was not begun in this browser.");
    if (isConverting) throw new Rejection("conflict", "An App is being set up already.");
    isConverting = true;
    const { app, installUrl } = await convertManifest(apiUrl, code, sent.publicUrl).catch((error: unknown) => {
      isConverting = false;
      throw new Rejection(
        "conflict",
        `GitHub did not hand the App over: ${errorText(error)}. Reload this page to try again.`,
      );
    });
    await saveApp(env.GUARD_DATA_DIR, app);
    await startWith(app);
    cookie.clear(c);
    return c.html(<InstallApp installUrl={installUrl} folder={env.GUARD_DATA_DIR} />);
  });

  pages.all("*", (c) => c.redirect("/setup"));
  return pages;
}
