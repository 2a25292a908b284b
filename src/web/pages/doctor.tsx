import { diagnoseAsStored } from "../../github/doctor/diagnose.js";
import { canGitHubReach } from "../../github/manifest-flow.js";
import { settingsLayersOf } from "../../guard/request/page-settings.js";
import { requireAdmin } from "../admission.js";
import { DoctorPage } from "../views/doctor.js";
import type { Wiring } from "../wiring.js";
import { type Pages, REPOSITORY } from "./visit.js";

export function addDoctor(pages: Pages, { app, webUrl }: Wiring): void {
  pages.get(`${REPOSITORY}/doctor`, async (c) => {
    const { context, caller, place } = c.var;
    requireAdmin(caller);
    const diagnosis = await diagnoseAsStored(app, place.name, context.store.db);
    const unreachable = app.publicUrl && !canGitHubReach(app.publicUrl, webUrl) ? app.publicUrl : undefined;
    // They only serve to offer other settings, and reading them may take GitHub too.
    const layers = diagnosis.targets.length > 0 ? await settingsLayersOf(context) : undefined;
    return c.html(<DoctorPage place={place} diagnosis={diagnosis} layers={layers} unreachable={unreachable} />);
  });
}
