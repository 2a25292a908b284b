/** Someone at the pages with no browser: a cookie jar, and the token that their forms carry. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  csrf = "";

  constructor(readonly origin: string) {}

  static async signIn(origin: string, login: string) {
    const visitor = new Visitor(origin);
    await visitor.get(await visitor.authorise(login));
    visitor.csrf = /name="csrf" value="([^"]+)"/.exec((await visitor.get("/")).text)[1];
    return visitor;
  }

  /** Answers with the address that GitHub sends the person back to. */
  async authorise(login: string, next = "/") {
    const { location } = await this.get(`/auth/start?${new URLSearchParams({ next })}`);
    const back = await fetch(location, { method: "POST", body: new URLSearchParams({ login }), redirect: "manual" });
    return back.headers.get("location");
  }

  request(method: string, path: string, init: RequestInit = {}) {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join("; ");
    return fetch(new URL(path, this.origin), {
      ...init,
      method,
      redirect: "manual",
      headers: { cookie, ...init.headers },
    });
  }

  get(path: string) {
    return this.#read(this.request("GET", path));
  }

  post(path: string, fields: Record<string, string | number> = {}) {
    return this.#read(this.request("POST", path, { body: new URLSearchParams({ csrf: this.csrf, ...fields }) }));
  }

  async #read(reply: Promise<Response>) {
    const response = await reply;
    const { status, headers } = response;
    for (const cookie of headers.getSetCookie())
      this.cookies.set(...(/^([^=]+)=([^;]*)/.exec(cookie).slice(1) as [string, string]));
    return { status, headers, location: headers.get("location"), text: await response.text() };
  }
}
