import type { FC } from "hono/jsx";
import type { SettingsLayers } from "../../guard/request/page-settings.js";
import { wayInWords } from "../../messages/branch-rules.js";
import type { Diagnosis } from "../../model/diagnosis.js";
import type { LandingMethod } from "../../model/landing-method.js";
import { typedForm } from "../typed-values.js";
import { Form, type PageContext, RepositoryPage } from "./layout.js";
import { Badge, Paragraph, Prose } from "./parts.js";
import { Unreachable } from "./setup.js";

const TONES = { ok: "good", warn: "warn", fail: "bad" } as const;

/** Those that suit every target, and that the file leaves open. None while the present way does. */
function waysToOffer({ targets }: Diagnosis, { fromFile }: SettingsLayers): LandingMethod[] {
  if (targets.every(({ lands }) => lands === "always")) return [];
  const suits = (method: LandingMethod) =>
    targets.every(({ ways }) => ways.some((other) => wayInWords(other) === wayInWords(method)));
  const isOpen = (method: LandingMethod) =>
    Object.entries(method).every(([key, value]) => (fromFile[key] ?? value) === value);
  return targets[0]?.ways.filter((method) => suits(method) && isOpen(method)) ?? [];
}

function headingOf({ ok, remarks }: Diagnosis): string {
  if (ok) return "This repository is guarded";
  return remarks.some(({ topic }) => topic === "github") ? "The doctor could not finish" : "Something needs mending";
}

type OfferProps = { place: PageContext; layers: SettingsLayers; method: LandingMethod; isBest: boolean };

const Offer: FC<OfferProps> = ({ place, layers, method, isBest }) => (
  <li>
    <span class="title">
      <Prose text={wayInWords(method)} />
    </span>
    <Form action={`${place.path}/settings`} person={place.person}>
      {Object.entries({ ...layers.values, ...method, version: layers.version, reason: "Offered by the doctor" })
        .filter(([key]) => !(key in layers.fromFile))
        .map(([key, value]) => (
          <input type="hidden" name={key} value={typedForm(value)} />
        ))}
      <button type="submit" class={isBest ? "primary" : undefined}>
        Use these
      </button>
    </Form>
  </li>
);

export const DoctorPage: FC<{
  place: PageContext;
  diagnosis: Diagnosis;
  layers?: SettingsLayers;
  unreachable?: string;
}> = ({ place, diagnosis, layers, unreachable }) => {
  const methods = layers ? waysToOffer(diagnosis, layers) : [];
  return (
    <RepositoryPage place={place} title="Doctor" tab="Doctor" isNarrow>
      <div class="heading">
        <h1>{headingOf(diagnosis)}</h1>
        <a class="button primary" href={diagnosis.ok ? place.path : `${place.path}/doctor`}>
          {diagnosis.ok ? "Open the board" : "Check again"}
        </a>
      </div>
      <ul class="panel rows">
        {diagnosis.remarks.map(({ status, message, fix }) => (
          <li class="remark">
            <Badge tone={TONES[status]}>{status}</Badge>
            <div>
              <Paragraph text={message} />
              {fix && <Paragraph class="hint" text={fix} />}
            </div>
          </li>
        ))}
      </ul>
      {layers && methods.length > 0 && (
        <section>
          <h2>Settings that would work</h2>
          <ul class="panel rows">
            {methods.map((method, index) => (
              <Offer {...{ place, layers, method }} isBest={index === 0} />
            ))}
          </ul>
        </section>
      )}
      {unreachable && <Unreachable address={unreachable} />}
    </RepositoryPage>
  );
};
