import { pino } from "pino";
import { expect } from "vitest";
import { routes } from "../../src/web/routes.js";
import { passTime } from "../support/clock.js";
import { test } from "../support/story.js";
import { Visitor } from "./visitor.js";

const PEOPLE = ["nobody", "stranger", "reader", "writer", "admin"] as const;

/** The least that each route takes. One that is not here takes a reader for GET, and a writer otherwise. */
const LEAST: [RegExp, (typeof PEOPLE)[number]][] = [
  [/^GET \/(healthz|readyz|assets\/.*|sign-in|auth\/start|setup\/created|api\/v1\/openapi\.json)$/, "nobody"],
  [/^GET \/(installed)?$/, "stranger"],
  [/^(POST|PUT) .*\/settings$|\/doctor$/, "admin"],
];
/** Each has its own proof in place of a session, or ends the session, and its own test. */
const APART = ["POST /api/github/webhooks", "GET /auth/callback", "POST /sign-out", "ALL /metrics", "GET /metrics"];

function registeredRoutes() {
  const all = routes({ webUrl: "http://127.0.0.1", sessions: {} }, { env: {}, log: pino({ enabled: false }) }).routes;
  const handlers = all.filter(({ method, path }) => !(method === "ALL" && path.endsWith("*")));
  return [...new Set(handlers.map(({ method, path }) => `${method} ${path}`))];
}

test("every registered route lets in those it should, and nobody else", async ({ sandbox, repo, guard }) => {
  await sandbox.createRepository("other/app");
  const accounts = {
    stranger: sandbox.createAccount("stranger"),
    reader: await repo.addPerson("reader", "pull"),
    writer: await repo.addPerson("writer", "maintain"),
    admin: sandbox.admin,
  };
  await repo.as().repos.addCollaborator({ owner: "other", repo: "app", username: "stranger", permission: "admin" });
  await repo.openPull({ "a.txt": "a\n" }, { draft: true, title: "Secret title" });
  await guard.settle();
  const visitors = { nobody: new Visitor(guard.url) };
  for (const login of Object.keys(accounts)) visitors[login] = await Visitor.signIn(guard.url, login);

  async function answerTo(who, method, path, csrf = visitors[who].csrf, token?) {
    const json = {
      body: method === "GET" ? undefined : '{"values":{},"version":0}',
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    };
    const form = { body: method === "GET" ? undefined : new URLSearchParams({ csrf }) };
    const response = await (token ? visitors.nobody : visitors[who]).request(
      method,
      path,
      path.startsWith("/api/") ? json : form,
    );
    await response.body?.cancel();
    if (response.headers.get("location")?.startsWith("/sign-in")) return 401;
    return [401, 403, 404, 500].includes(response.status) ? response.status : "in";
  }

  const all = registeredRoutes();
  expect(all).toEqual(
    expect.arrayContaining([
      ...APART,
      "POST /repos/:owner/:repo/cards/:card/accept",
      "GET /api/v1/repos/:owner/:repo/events",
    ]),
  );
  for (const route of all.filter((route) => !APART.includes(route))) {
    const [method, pattern] = route.split(" ");
    const path = `${pattern.replace(":owner/:repo", "acme/app").replace(":card", "1")}?branch=task-1`;
    const least = LEAST.find(([routes]) => routes.test(route))?.[1] ?? (method === "GET" ? "reader" : "writer");
    const isApi = path.startsWith("/api/v1/repos/");
    for (const who of PEOPLE) {
      const expected =
        PEOPLE.indexOf(who) >= PEOPLE.indexOf(least) ? "in" : ({ nobody: 401, stranger: 404 }[who] ?? 403);
      expect(await answerTo(who, method, path), `${route}, ${who}'s cookie`).toBe(
        isApi && method !== "GET" ? 401 : expected,
      );
      if (isApi && who !== "nobody")
        expect(await answerTo(who, method, path, "", accounts[who].token), `${route}, ${who}'s token`).toBe(expected);
    }
    if (!isApi && method !== "GET")
      expect(await answerTo("admin", method, path, visitors.writer.csrf), `${route}, forged`).toBe(403);
  }

  const { text } = await visitors.stranger.get("/");
  expect([text.includes("other/app"), text.includes("acme/app")]).toEqual([true, false]);
  const cardId = (await guard.parts.store.db.card.findFirst()).id;
  expect((await visitors.stranger.get(`/repos/other/app/cards/${cardId}`)).status).toBe(404);
  expect(guard.errors()).toEqual([]);
});

test("a session cannot be forged, planted or led elsewhere, and ends with its access, its sign-out or its time", async ({
  repo,
  guard,
}) => {
  await repo.addPerson("reader", "pull");
  const isIn = async (visitor) => (await visitor.get("/repos/acme/app")).status === 200;
  const [victim, attacker] = [new Visitor(guard.url), new Visitor(guard.url)];
  await victim.get("/auth/start");
  const callback = await attacker.authorise("reader", "//evil.test/x");
  expect((await victim.get(callback)).status).toBe(401);

  const signedIn = await attacker.get(callback);
  expect(signedIn.location).toBe("/");
  expect(signedIn.headers.getSetCookie().at(-1)).toMatch(
    /^guard_session=(?!.*ghu_).*Max-Age=28800.*HttpOnly; SameSite=Lax/,
  );
  const sealed = attacker.cookies.get("guard_session");
  victim.cookies.set(
    "guard_session",
    sealed.replace(/.(.{60})$/, (_, rest) => `x${rest}x`),
  );
  expect([await isIn(attacker), await isIn(victim)]).toEqual([true, false]);

  const events = await attacker.request("GET", "/api/v1/repos/acme/app/events");
  await repo.as().repos.removeCollaborator({ ...repo.address, username: "reader" });
  passTime(61);
  expect(await isIn(attacker)).toBe(false);
  expect(await events.text()).toContain("event: changed");

  const [leaving, staying] = [await Visitor.signIn(guard.url, "admin"), await Visitor.signIn(guard.url, "admin")];
  victim.cookies.set("guard_session", leaving.cookies.get("guard_session"));
  expect(await isIn(victim)).toBe(true);
  await leaving.post("/sign-out");
  expect([await isIn(leaving), await isIn(victim), await isIn(staying)]).toEqual([false, false, true]);
  passTime(8 * 3600 + 61);
  expect(await isIn(staying)).toBe(false);
  expect(guard.log.join()).not.toContain("ghu_");
});
