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
import { readSavedApp, requireRoomForApp, saveApp } from "../../github/saved-app.js";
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
  let isFinishing = false;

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

  const pages = new Hono();
  addPageShell(pages, webUrl, log);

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
    // Names are unique across GitHub.
    const name = `Integration Guard ${newSecret().replace(/\D/g, "").slice(0, 4)}`.trim();
    const plan = { name, organization: "", publicUrl: env.GUARD_PUBLIC_URL ?? addressOf(c) };
    return c.html(<PlanApp csrf={progress.csrf} plan={plan} isAddressSet={isAddressSet} />);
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
    const publicUrl = env.GUARD_PUBLIC_URL ?? typed.publicUrl;
    const { data: plan, error } = planSchema.safeParse({ ...typed, publicUrl });
    if (!plan) {
      const problems = z.flattenError(error).fieldErrors;
      return c.html(<PlanApp csrf={csrf} plan={typed} isAddressSet={isAddressSet} problems={problems} />, 422);
    }
    await requireRoomForApp(env.GUARD_DATA_DIR).catch((error: unknown) => {
      throw new Rejection("conflict", `${NO_ROOM}: ${errorText(error)}`);
    });
    await requireNoApp();

    const state = newSecret();
    sent.set(state, plan.publicUrl);
    // For the whole hour that the operator may now spend at GitHub.
    await cookie.write(c, { csrf });
    // Behind a proxy only the browser knows where it is.
    const returnTo = originSchema.safeParse(c.req.header("origin")).data ?? addressOf(c);
    const manifest = await manifestFor(plan, webUrl, returnTo);
    const action = registrationUrl(plan, webUrl, state);
    const isReachable = canGitHubReach(plan.publicUrl, webUrl);
    return c.html(<ConfirmApp plan={plan} manifest={manifest} action={action} isReachable={isReachable} />);
  });

  pages.get("/setup/created", async (c) => {
    await progressOf(c);
    const { code = "", state = "" } = c.req.query();
    const publicUrl = sent.get(state);
    if (publicUrl === undefined) throw new Rejection("forbidden", NOT_BEGUN_HERE);
    if (isFinishing) throw new Rejection("conflict", "An App is being set up already.");
    isFinishing = true;
    try {
      if (!handedOver) await requireNoApp();
      handedOver ??= await convertManifest(apiUrl, code, publicUrl).catch(
        retryAfter("GitHub did not hand the App over"),
      );
      await saveApp(env.GUARD_DATA_DIR, handedOver.app).catch(
        retryAfter("The credentials are not stored yet, so keep the service running"),
      );
      await startWith(handedOver.app).catch(retryAfter("The App is stored, but the Guard did not start"));
    } finally {
      isFinishing = false;
    }
    cookie.clear(c);
    return c.html(<InstallApp installUrl={handedOver.installUrl} folder={env.GUARD_DATA_DIR} />);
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
