import { requesterFor } from "../../github/requester.js";
import { editSettings, settingsLayersOf } from "../../guard/request/page-settings.js";
import { FILE_IS_INVALID } from "../../messages/settings.js";
import { Rejection } from "../../model/rejection.js";
import { valuesInYaml } from "../../model/settings-layers.js";
import { isRisky } from "../../model/target-change.js";
import { requireAdmin } from "../admission.js";
import { formOf, reasonIn } from "../forms.js";
import { valuesIn } from "../typed-values.js";
import { SettingsPage } from "../views/settings.js";
import { type Pages, REPOSITORY } from "./visit.js";

export function addSettings(pages: Pages): void {
  pages.get(`${REPOSITORY}/settings`, async (c) => {
    const isSaved = c.req.query("saved") !== undefined;
    return c.html(
      <SettingsPage place={c.var.place} layers={await settingsLayersOf(c.var.context)} isSaved={isSaved} />,
    );
  });

  pages.get(`${REPOSITORY}/settings.yml`, async (c) => {
    const { fromPage, fromFile, fileProblems } = await settingsLayersOf(c.var.context);
    // The export would lack all that the file sets.
    if (fileProblems.length > 0) throw new Rejection("conflict", FILE_IS_INVALID);
    return c.body(valuesInYaml({ ...fromPage, ...fromFile }), 200, {
      "content-type": "application/yaml; charset=utf-8",
      "content-disposition": 'attachment; filename="integration-guard.yml"',
    });
  });

  pages.post(`${REPOSITORY}/settings`, async (c) => {
    const { context, caller, place } = c.var;
    requireAdmin(caller);
    const form = await formOf(c);
    const outcome = await editSettings(context, requesterFor(caller), {
      ...valuesIn(form, (await settingsLayersOf(context)).values),
      version: Number(form("version") || -1),
      reason: reasonIn(form),
      // A confirmation holds for the list that it was asked about, and no other.
      needsConfirming: (change) => isRisky(change) && form("confirmed") !== JSON.stringify(change.targets),
    });
    if (outcome.kind === "saved") return c.redirect(`${place.path}/settings?saved`, 303);

    const page = <SettingsPage place={place} layers={await settingsLayersOf(context)} refused={{ ...outcome, form }} />;
    return c.html(page, outcome.kind === "invalid" ? 422 : 409);
  });
}
