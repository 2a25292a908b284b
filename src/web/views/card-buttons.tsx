import type { FC } from "hono/jsx";
import type { Card } from "../../model/card.js";
import type { ActionVerb, OfferedActions } from "../../model/offered-actions.js";
import { Form, type PageContext } from "./layout.js";

const LABELS: Record<ActionVerb, string> = {
  land: "Land",
  cancel: "Cancel the request",
  hold: "Hold",
  unhold: "Lift the hold",
  retry: "Retry",
};

interface Props extends OfferedActions {
  place: PageContext;
  card: Card;
  /** For the address of each action, with its question mark. */
  query?: string;
}

export const CardButtons: FC<Props> = ({ place, card, verbs, main, query = "" }) => {
  if (!place.canPush || verbs[0] === undefined) return null;
  const at = (verb: ActionVerb): string => `${place.path}/cards/${card.id}/${verb}${query}`;
  return (
    <Form class="actions" action={at(verbs[0])} person={place.person}>
      <input type="hidden" name="head" value={card.head} />
      <input type="hidden" name="target" value={card.target} />
      {verbs.map((verb) => (
        // By its id, a live update gives the focus back to the same card's button.
        <button
          type="submit"
          id={`${verb}-${card.id}`}
          class={verb === main ? "primary" : undefined}
          formaction={at(verb)}
        >
          {LABELS[verb]}
        </button>
      ))}
    </Form>
  );
};
