// The least that a GitHub App can do with a webhook and not lose it: one row, in the same database as the Guard's.
import { createServer } from "node:http";
import { setFlagsFromString } from "node:v8";
import { createNodeMiddleware, Probot } from "probot";
import { introduceRepository } from "../src/store/repositories.js";
import { openStore } from "../src/store/store.js";

setFlagsFromString("--liftoff-only");
const { APP_ID: appId, PRIVATE_KEY: privateKey, WEBHOOK_SECRET: secret, DATABASE_URL = "", PORT } = process.env;
const { db } = await openStore(DATABASE_URL);
const sighting = { host: "bench", hostId: "1", access: "", name: "bench", url: "", defaultBranch: "main" };
const { id: repositoryId } = await introduceRepository(db, sighting);

function app(probot: Probot): void {
  probot.on("pull_request.synchronize", async ({ payload: { number, before, after } }) => {
    await db.push.create({ data: { repositoryId, subject: `pull/${number}`, before, after } });
  });
}

const middleware = await createNodeMiddleware(app, {
  probot: new Probot({ appId, privateKey, secret, logLevel: "error" }),
});
// What is no webhook is a health check.
createServer((request, response) => middleware(request, response, () => response.end())).listen(
  Number(PORT),
  "127.0.0.1",
);
