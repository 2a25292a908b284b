import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { requireSafeDeployment } from "../../src/model/deployment.js";
import { parseEnvironment } from "../../src/model/environment.js";

const text = readFileSync(new URL("../../docker-compose.yml", import.meta.url), "utf8");

test("no secret in the compose file has a default", () => {
  const secrets = [...text.matchAll(/\$\{(\w*(?:PASSWORD|SECRET|KEY))(.*?)\}/g)];

  const optional = secrets.filter(([, , fallback]) => !fallback.startsWith(":?"));

  expect(optional.map(([, name, fallback]) => name + fallback)).toEqual(["GITHUB_CLIENT_SECRET:-"]);
  expect(new Set(secrets.map(([, name]) => name)).size).toBe(5);
});

test("each of the Guard's services has an environment that its role accepts, and a volume of its own", () => {
  const filled = text.replace(/\$\{\w+:(.).*?\}/g, (_, kind) => (kind === "?" ? "1" : '""'));
  const guards = Object.values<never>(parse(filled, { merge: true }).services).filter(({ build }) => build);

  for (const { command, environment } of guards) {
    const env = parseEnvironment(
      Object.fromEntries(Object.entries(environment).map(([name, value]) => [name, `${value}`])),
    );
    expect(() => requireSafeDeployment(command[2], env, [])).not.toThrow();
  }
  expect(guards.map(({ command }) => command[2])).toEqual(["web", "worker", "worker"]);
  expect(new Set(guards.map(({ volumes }) => volumes[0])).size).toBe(3);
});
