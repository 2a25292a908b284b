// Work that stays in progress, so that `--keep` has something to show in every column.
import { guardBlock } from "../support/declarations.js";
import type { Repo } from "../support/repo.js";
import { type Edits, lines } from "../support/work-tree.js";
import { heading, say, until } from "./narration.js";
import { passCi } from "./script.js";

export async function leaveWorkInProgress(repo: Repo) {
  heading("More agents start work, and leave it for you to look at");
  await repo.catchUp();
  async function open(agent: string, name: string, title: string, edits: Edits, ...declared: string[]) {
    const body = guardBlock(`agent: ${agent}`, ...declared);
    const pull = await repo.openPull(edits, { branch: `agent/${name}`, title, body });
    say(`${pull.branch} opens #${pull.number}: ${title}`);
    return pull;
  }

  await open("search-agent", "ranking", "Rank search results", { "src/search.ts": ["[]", "[].sort()"] });
  await open("catalogue-agent", "filters", "Filter search by price", { "src/search.ts": ["() =>", "(most = 99) =>"] });
  const receipt = lines('import { SHIPPING } from "./prices";', "", "export const receipt = { shipping: SHIPPING };");
  const receipts = await open(
    "billing-agent",
    "receipts",
    "Send receipts",
    { "src/receipt.ts": receipt },
    "dependencies: SHIPPING",
  );
  const regions = await open("pricing-agent", "regions", "Charge for shipping again", {
    "src/prices.ts": ["= 0", "= 4"],
  });
  const returns = await open("docs-agent", "returns", "Explain returns", { "RETURNS.md": "Within 30 days.\n" });
  const checkout = await open("checkout-agent", "checkout", "Add checkout", {
    "src/checkout.ts": lines(
      'import { cart } from "./cart";',
      "",
      "export function checkOut() {",
      "  cart.clear();",
      "}",
    ),
  });
  const baskets = await open("cart-agent", "baskets", "Give each user a cart", {
    "src/cart.ts": lines("export function cart(user: string) {", "  return new Map([[user, 0]]);", "}"),
  });

  await until("the receipts are seen", () => receipts.check().catch(() => false));
  await passCi(baskets, regions);
  await returns.reportCheck("test");
  for (const pull of [baskets, regions, returns]) await pull.label("guard:ready");
  await until("the checkout is blocked", async () => (await checkout.labels()).includes("guard:blocked"));
}
