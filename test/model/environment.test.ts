import { expect, test } from "vitest";
import { canGitHubReach } from "../../src/github/manifest-flow.js";
import { apiUrlOf, noReplyDomainOf, parseEnvironment, webUrlOf } from "../../src/model/environment.js";

const RESIDENT = ["https://api.acme.ghe.com", "https://acme.ghe.com", "users.noreply.acme.ghe.com"];

test.for([
  [{}, ["https://api.github.com", "https://github.com", "users.noreply.github.com"]],
  [{ GHE_HOST: "github.com" }, ["https://api.github.com", "https://github.com", "users.noreply.github.com"]],
  [
    { GHE_HOST: "git.example.com" },
    ["https://git.example.com/api/v3", "https://git.example.com", "users.noreply.git.example.com"],
  ],
  [{ GHE_HOST: "acme.ghe.com" }, RESIDENT],
  [{ GHE_HOST: "https://API.Acme.ghe.com/" }, RESIDENT],
  [{ GITHUB_API_URL: "https://api.acme.ghe.com/" }, RESIDENT],
])("with %j, GitHub's API, pages and addresses are at %j", ([variables, expected]) => {
  const api = apiUrlOf(parseEnvironment(variables));
  expect([api, webUrlOf(api), noReplyDomainOf(api)]).toEqual(expected);
});

test("only an Enterprise Server can reach a private network", () => {
  const hosts = ["https://github.com", "https://acme.ghe.com", "https://git.example.com"];
  expect(hosts.map((host) => canGitHubReach("https://guard.internal", host))).toEqual([false, false, true]);
});
