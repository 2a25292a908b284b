import { editSettings, settingsLayersOf } from "../../guard/request/page-settings.js";
import { FILE_IS_INVALID } from "../../messages/settings.js";
import { Rejection } from "../../model/rejection.js";
import { type Values, valuesInYaml } from "../../model/settings-layers.js";
import { SETTINGS_FIELDS } from "../../model/settings-reference.js";
import { requireAdmin } from "../admission.js";
import { formOf, reasonIn } from "../forms.js";
import { listIn } from "../typed-values.js";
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
    const version = Number(form("version") || -1);
    const edit = { values: valuesIn(form), version, by: caller.actor.login, reason: reasonIn(form) };
    const outcome = await editSettings(context, edit).catch((error: unknown) => {
      if (error instanceof Rejection && error.kind === "conflict") return error;
      throw error;
    });
    if (!outcome) return c.redirect(`${place.path}/settings?saved`, 303);

    const isStale = outcome instanceof Rejection;
    const refused = { form, isStale, problems: isStale ? {} : outcome };
    const layers = await settingsLayersOf(context);
    return c.html(<SettingsPage place={place} layers={layers} refused={refused} />, isStale ? 409 : 422);
  });
}

/** A blank field leaves its key at the default. */
function valuesIn(form: (name: string) => string): Values {
  const typed = SETTINGS_FIELDS.filter(({ key }) => form(key) !== "");
  return Object.fromEntries(typed.map(({ key, isList }) => [key, isList ? listIn(form(key)) : form(key)]));
}
