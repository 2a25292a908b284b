import { expect, test } from "vitest";
import { ownAddress, withoutLastSlash } from "../../src/web/way-back.js";

test.for([
  ["/repos/acme/app?q=a+b&path=src/%7Ba,b%7D", "/repos/acme/app?q=a+b&path=src/%7Ba,b%7D"],
  ["/repos/acme/app?q=é\r\nb#top", "/repos/acme/app?q=%C3%A9b"],
  [`/repos/acme/app?q=${"a".repeat(3000)}`, "/repos/acme/app"],
  ["/repos/acme/app/", "/repos/acme/app/"],
  ...["//other.test", "/\\other.test", "https://other.test/a", "/.//other.test", "/a/%2e%2e/b", ""].map((to) => [
    to,
    "/",
  ]),
])("sign-in leads on only within the service: case %#", ([next, address]) => {
  expect(ownAddress(next)).toBe(address);
});

test.for([
  ["/repos/acme/app/", "/repos/acme/app"],
  ["/repos/acme/app/?path=src/", "/repos/acme/app?path=src/"],
  ["/nowhere?path=src/", undefined],
  ["/", undefined],
])("%s without its last slash is %s", ([typed, address]) => {
  expect(withoutLastSlash(typed)).toBe(address);
});
