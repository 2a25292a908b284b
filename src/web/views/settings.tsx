import type { FC } from "hono/jsx";
import type { SettingsLayers } from "../../guard/request/page-settings.js";
import { EITHER_SETTINGS_FILE, FILE_IS_INVALID, SAVED_MEANWHILE } from "../../messages/settings.js";
import { targetWarnings } from "../../messages/target-change.js";
import { SETTINGS_FIELDS } from "../../model/settings-reference.js";
import { REASON_LIMIT } from "../forms.js";
import { Form, type PageContext, RepositoryPage } from "./layout.js";
import { LinkButton, MainButton, Notice, Paragraph, Prose } from "./parts.js";
import { type Refused, Setting } from "./setting.js";

const GROUPS = {
  Landing: SETTINGS_FIELDS.filter(({ key }) => !key.startsWith("rules.")),
  Rules: SETTINGS_FIELDS.filter(({ key }) => key.startsWith("rules.")),
};

type Props = { layers: SettingsLayers; refused?: Refused; isSaved?: boolean };

const Outcome: FC<Props> = ({ layers: { fileProblems }, refused, isSaved }) => {
  if (fileProblems.length > 0) {
    return (
      <Notice tone="bad">
        <Paragraph text={FILE_IS_INVALID} />
        <ul>
          {fileProblems.slice(0, 10).map(({ line, key, message }) => (
            <li>
              Line {line}
              {key && (
                <>
                  , <code>{key}</code>
                </>
              )}
              : {message}.
            </li>
          ))}
        </ul>
      </Notice>
    );
  }
  if (refused?.kind === "stale")
    return (
      <Notice tone="bad">
        {SAVED_MEANWHILE} The form still has your values, and marks where they differ. Saving again replaces theirs.
      </Notice>
    );
  if (refused?.kind === "unconfirmed")
    return (
      <Notice tone="bad">
        <p>
          <strong>Nothing is saved yet.</strong> Mend <a href="#targets">targets</a>, or press Save anyway if you mean
          this:
        </p>
        <ul>
          {targetWarnings(refused.change).map((text) => (
            <li>
              <Prose text={text} />
            </li>
          ))}
        </ul>
      </Notice>
    );
  if (refused)
    return (
      <Notice tone="bad">
        Nothing was saved. Mend{" "}
        {Object.keys(refused.problems).map((key, index) => (
          <>
            {index > 0 && ", "}
            <a href={`#${key}`}>{key}</a>
          </>
        ))}
        .
      </Notice>
    );
  return isSaved ? <Notice tone="good">Saved, and in force.</Notice> : null;
};

export const SettingsPage: FC<Props & { place: PageContext }> = ({ place, layers, refused, isSaved }) => {
  const canEdit = place.isAdmin && layers.fileProblems.length === 0;
  // Mending a mistake must not also take up a newer version, whose changes were never shown.
  const version = refused && refused.kind !== "stale" ? refused.form("version") : layers.version;
  return (
    <RepositoryPage place={place} title="Settings" tab="Settings" isNarrow>
      <div class="heading">
        <h1>Settings</h1>
        <LinkButton href={`${place.path}/settings.yml`}>Export YAML</LinkButton>
      </div>
      <p class="hint">
        A blank field keeps its default, and <code>[]</code> is an empty list. What{" "}
        <Prose text={EITHER_SETTINGS_FILE} /> sets wins over this page.
        {!place.isAdmin && " Only an admin can change them."}
      </p>
      <Outcome layers={layers} refused={refused} isSaved={isSaved} />
      <Form action={`${place.path}/settings`} person={place.person}>
        <input type="hidden" name="version" value={version} />
        {Object.entries(GROUPS).map(([title, fields]) => (
          <section class="panel">
            <h2>{title}</h2>
            {fields.map((field) => (
              <Setting {...{ field, layers, canEdit, refused }} />
            ))}
          </section>
        ))}
        {canEdit && (
          <div class="inline save">
            <label for="reason">Why (for the audit log)</label>
            <input id="reason" name="reason" maxlength={REASON_LIMIT} value={refused?.form("reason")} />
            <MainButton>Save</MainButton>
            {refused?.kind === "unconfirmed" && (
              <button type="submit" name="confirmed" value={JSON.stringify(refused.change.targets)}>
                Save anyway
              </button>
            )}
          </div>
        )}
      </Form>
    </RepositoryPage>
  );
};
