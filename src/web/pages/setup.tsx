// First-run set-up. These routes exist only while the service has no App.
import { randomInt } from "node:crypto";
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
import { readSavedApp, requireRoomForApp, saveApp } from "../../github/saved-app.js";
import { apiUrlOf, type Environment, originSchema, webUrlOf } from "../../model/environment.js";
import { errorText } from "../../model/redact.js";
import { Rejection } from "../../model/rejection.js";
import { failurePage, logFailure } from "../failure-page.js";
import { formOf, requireOwnForm } from "../forms.js";
import { addPageShell } from "../page-shell.js";
import { newSecret, SealedCookie } from "../sealed-cookie.js";
import { ConfirmApp, FIELD_LIMIT, InstallApp, PlanApp, SetupGate } from "../views/setup.js";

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
  /** As it was last typed, right or wrong. */
  plan?: AppPlan;
  returnTo?: string;
}

/** As long as GitHub keeps the code that it sends back. */
const LIFE_SECONDS = 3600;
const NO_ROOM = "The credentials could not be stored. Set `GUARD_DATA_DIR`";
const NOT_BEGUN_HERE =
  "That App was not begun since the service started. If GitHub has created it, delete it there, and begin again.";

const planSchema = z.object({
  name: z.string().min(1, "give it a name").max(34, "GitHub allows 34 characters at most"),
  organization: z.string().regex(/^[\w-]{0,39}$/, "write only the organisation's login, as in its address"),
  publicUrl: originSchema,
});

export function setupPages({ env, missing, token, startWith }: FirstRun, log: Logger): Hono {
  const apiUrl = apiUrlOf(env);
  const webUrl = webUrlOf(apiUrl);
  const isSecure = env.GUARD_PUBLIC_URL?.startsWith("https:") ?? false;
  const isAddressSet = env.GUARD_PUBLIC_URL !== undefined;
  const terms = { name: "guard_setup", secret: newSecret(), lifeSeconds: LIFE_SECONDS, isSecure };
  const cookie = new SealedCookie<Progress>(terms);
  /** The address of each plan that went to GitHub, by its `state`. Any tab's may come back. */
  const sent = new Map<string, string>();
  /** GitHub gives the credentials once, so they are kept here while they cannot be stored. */
  let handedOver: Awaited<ReturnType<typeof convertManifest>> | undefined;
  /** A second click waits for the first, and shows the same page. */
  let finishing: { state: string; installUrl: Promise<string> } | undefined;
  // Names are unique across GitHub.
  const usualName = `Integration Guard ${randomInt(1000, 10_000)}`;

  /** Another process may have been set up on the same folder. */
  async function requireNoApp(): Promise<void> {
    if (await readSavedApp(env.GUARD_DATA_DIR))
      throw new Rejection("conflict", "The data folder holds an App by now. Start the service again to use it.");
  }

  async function progressOf(c: Context): Promise<Progress> {
    const progress = await cookie.read(c);
    if (!progress)
      throw new Rejection("forbidden", "Set-up needs the address that the service printed when it started.");
    return progress;
  }

  async function finish(code: string, publicUrl: string): Promise<string> {
    if (!handedOver) await requireNoApp();
    handedOver ??= await convertManifest(apiUrl, code, publicUrl).catch(retryAfter("GitHub did not hand the App over"));
    await saveApp(env.GUARD_DATA_DIR, handedOver.app).catch(
      retryAfter("The credentials are not stored yet, so keep the service running"),
    );
    await startWith(handedOver.app).catch(retryAfter("The App is stored, but the Guard did not start"));
    return handedOver.installUrl;
  }

  const pages = new Hono();
  addPageShell(pages, webUrl);
  pages.onError((error, c) => {
    logFailure(log, c, error);
    return failurePage(c, error);
  });

  pages.get("/setup", async (c) => {
    const typed = c.req.query("token")?.trim();
    if (token !== undefined && typed !== undefined && (await timingSafeEqual(typed, token))) {
      await cookie.write(c, (await cookie.read(c)) ?? { csrf: newSecret() });
      return c.redirect("/setup");
    }
    const progress = typed === undefined ? await cookie.read(c) : undefined;
    const isWrong = typed !== undefined;
    const gate = <SetupGate missing={missing} isOpen={token !== undefined} isWrong={isWrong} />;
    if (!progress) return c.html(gate, isWrong ? 403 : 200);
    const plan = progress.plan ?? {
      name: usualName,
      organization: "",
      publicUrl: env.GUARD_PUBLIC_URL ?? addressOf(c),
    };
    const { error } = planSchema.safeParse(plan);
    const problems = error && z.flattenError(error).fieldErrors;
    return c.html(<PlanApp csrf={progress.csrf} plan={plan} isAddressSet={isAddressSet} problems={problems} />);
  });

  // It only notes what was typed. Each step is then a page of its own, which Back and reload can show again.
  pages.post("/setup", async (c) => {
    const { csrf } = await progressOf(c);
    await requireOwnForm(c, csrf);
    const form = await formOf(c);
    const typed = (name: keyof AppPlan): string => form(name).slice(0, FIELD_LIMIT);
    const publicUrl = env.GUARD_PUBLIC_URL ?? typed("publicUrl");
    const plan = { name: typed("name"), organization: typed("organization").replace(/^@/, ""), publicUrl };
    // Behind a proxy only the browser knows where it is.
    await cookie.write(c, { csrf, plan, returnTo: originSchema.safeParse(c.req.header("origin")).data });
    return c.redirect(planSchema.safeParse(plan).success ? "/setup/confirm" : "/setup", 303);
  });

  pages.get("/setup/confirm", async (c) => {
    const progress = await progressOf(c);
    const plan = planSchema.safeParse(progress.plan).data;
    if (!plan) return c.redirect("/setup");
    await requireRoomForApp(env.GUARD_DATA_DIR).catch((error: unknown) => {
      throw new Rejection("conflict", `${NO_ROOM}: ${errorText(error)}`);
    });
    await requireNoApp();

    const state = newSecret();
    sent.set(state, plan.publicUrl);
    // For the whole hour that the operator may now spend at GitHub.
    await cookie.write(c, progress);
    const manifest = await manifestFor(plan, webUrl, progress.returnTo ?? addressOf(c));
    const action = registrationUrl(plan, webUrl, state);
    const isReachable = canGitHubReach(plan.publicUrl, webUrl);
    return c.html(<ConfirmApp plan={plan} manifest={manifest} action={action} isReachable={isReachable} />);
  });

  pages.get("/setup/created", async (c) => {
    await progressOf(c);
    const { code = "", state = "" } = c.req.query();
    const publicUrl = sent.get(state);
    if (publicUrl === undefined) throw new Rejection("forbidden", NOT_BEGUN_HERE);
    if (finishing && finishing.state !== state) throw new Rejection("conflict", "An App is being set up already.");
    finishing ??= { state, installUrl: finish(code, publicUrl) };
    const installUrl = await finishing.installUrl.catch((error: unknown) => {
      finishing = undefined;
      throw error;
    });
    cookie.clear(c);
    return c.html(<InstallApp installUrl={installUrl} folder={env.GUARD_DATA_DIR} />);
  });

  pages.all("*", (c) => c.redirect("/setup"));
  return pages;
}

function retryAfter(failure: string): (error: unknown) => never {
  return (error) => {
    throw new Rejection("conflict", `${failure}: ${errorText(error)}. Reload this page to try again.`);
  };
}

/** Only a suggestion, which the operator sees, so a proxy's word will do. */
function addressOf(c: Context): string {
  const { protocol, host, origin } = new URL(c.req.url);
  const forwarded = (part: string) => c.req.header(`x-forwarded-${part}`)?.split(",")[0]?.trim();
  const address = `${forwarded("proto") ?? protocol.slice(0, -1)}://${forwarded("host") ?? host}`;
  return originSchema.safeParse(address).data ?? origin;
}
