// One key of the settings page.
import type { FC } from "hono/jsx";
import type { EditOutcome, SettingsLayers } from "../../guard/request/page-settings.js";
import { valueText } from "../../messages/settings.js";
import type { SettingsField } from "../../model/settings-reference.js";
import type { Fields } from "../forms.js";
import { typedForm } from "../typed-values.js";
import { Badge, capitalised } from "./parts.js";

/** A save that was turned down. */
export type Refused = Exclude<EditOutcome, { kind: "saved" }> & { form: Fields };

type ControlProps = { field: SettingsField; value: string; isLocked: boolean; isWrong: boolean };

const Control: FC<ControlProps> = ({ field, value, isLocked, isWrong }) => {
  const { key, choices, isList, usual } = field;
  const common = {
    id: key,
    name: key,
    disabled: isLocked,
    "aria-describedby": `${key}-about`,
    "aria-invalid": isWrong ? ("true" as const) : undefined,
  };
  if (isList)
    return (
      <textarea {...common} rows={Math.max(2, value.split("\n").length)} placeholder="One on each line">
        {value}
      </textarea>
    );
  if (!choices) return <input {...common} value={value} inputmode="numeric" placeholder={valueText(usual)} />;
  return (
    <select {...common}>
      <option value="">{choices.length === 1 ? `Always ${choices[0]}` : `Default (${valueText(usual)})`}</option>
      {choices.map((choice) => (
        <option value={choice} selected={choice === value}>
          {choice}
        </option>
      ))}
    </select>
  );
};

type SettingProps = { field: SettingsField; layers: SettingsLayers; canEdit: boolean; refused?: Refused };

export const Setting: FC<SettingProps> = ({ field, layers, canEdit, refused }) => {
  const { key, meaning, choices } = field;
  const isFixed = choices?.length === 1;
  const usual = isFixed ? choices[0] : field.usual;
  const isInFile = key in layers.fromFile;
  const stored = isInFile ? layers.fromFile[key] : layers.values[key];
  const value = refused && !isInFile ? refused.form(key) : typedForm(stored);
  const isUnsaved = value !== typedForm(stored);
  const problem = refused?.kind === "invalid" ? refused.problems[key] : undefined;
  return (
    <div class="setting">
      <div>
        <label for={key}>
          <code>{key}</code>
        </label>{" "}
        {isInFile ? (
          <Badge tone="warn">locked by the file</Badge>
        ) : isUnsaved ? (
          <Badge tone="warn">not saved</Badge>
        ) : key in layers.values ? (
          <Badge tone="busy">set here</Badge>
        ) : (
          <Badge tone="calm">{isFixed ? "always" : "default"}</Badge>
        )}
        <p class="hint">
          {meaning} {usual !== undefined && !isFixed && `Default: ${valueText(usual)}.`}
        </p>
      </div>
      <div>
        <Control
          field={{ ...field, usual }}
          value={value}
          isLocked={isInFile || (isFixed && stored === undefined) || !canEdit}
          isWrong={problem !== undefined}
        />
        <div id={`${key}-about`}>
          {problem && <p class="problem">{capitalised(problem)}.</p>}
          {refused?.kind === "stale" && isUnsaved && <p class="problem">Saved now: {valueText(stored ?? usual)}.</p>}
          {key in layers.values && !isInFile && !(key in layers.fromPage) && (
            <p class="problem">Not in force: it is invalid, or cannot go with what the file sets.</p>
          )}
        </div>
      </div>
    </div>
  );
};
