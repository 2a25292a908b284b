// Keeps each part marked `data-live` as the server would render it now. Every page works without this.
const connection = document.getElementById("connection");
/** Each part as it last came, since the one in the page changes as people open its folds. */
const rendered = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
/** For a field with typed text: what it was for, and the ids of the fields that stood beside it. */
const origins = new WeakMap();
let isLoading = false;
let isStale = false;

async function refresh() {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  try {
    while (isStale) {
      isStale = false;
      const response = await fetch(location.href, { redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const part of page.querySelectorAll("[data-live]")) replace(part);
      if (events.readyState === EventSource.OPEN) connection.textContent = "";
    }
  } catch {
    showOffline();
  } finally {
    isLoading = false;
  }
}

function replace(part) {
  const old = document.getElementById(part.id);
  if (!old || rendered.get(part.id) === part.outerHTML) return;
  rendered.set(part.id, part.outerHTML);
  const focused = old.contains(document.activeElement) ? document.activeElement : undefined;
  const { selectionStart, selectionEnd } = focused ?? {};
  for (const fold of old.querySelectorAll("details[id]")) twinOf(fold, part)?.toggleAttribute("open", fold.open);
  const inputs = [...old.querySelectorAll("input[id]")];
  const typed = inputs.filter((input) => input.value !== input.defaultValue);
  for (const input of typed)
    if (!origins.has(input)) origins.set(input, { purpose: purposeOf(input), others: inputs.map(({ id }) => id) });
  old.replaceWith(part);
  const heirs = new Map(typed.map((input) => [input, handOver(input, part)]));
  const twin =
    heirs.get(focused) ??
    (focused && [...part.querySelectorAll(focused.localName)].find((other) => nameOf(other) === nameOf(focused)));
  twin?.focus({ preventScroll: true });
  twin?.setSelectionRange?.(selectionStart, selectionEnd);
}

/** Puts the text into the same field, or the one that has taken its place. With neither, the field itself stays. */
function handOver(input, part) {
  const { purpose, others } = origins.get(input);
  const newcomers = [...part.querySelectorAll("input[id]")].filter(
    (other) => purposeOf(other) === purpose && !others.includes(other.id) && other.value === "",
  );
  const heir = twinOf(input, part) ?? (newcomers.length === 1 ? newcomers[0] : undefined);
  if (heir) {
    heir.value = input.value;
    heir.closest("details")?.toggleAttribute("open", true);
    return heir;
  }
  const label = Object.assign(document.createElement("label"), { className: "notice warn field" });
  label.append("What you were answering has changed or gone. Your text is kept here:", input);
  part.prepend(label);
  return input;
}

function twinOf({ id }, part) {
  return part.querySelector(`#${CSS.escape(id)}`);
}

function purposeOf({ form, name }) {
  return `${form?.getAttribute("action")} ${name}`;
}

function nameOf(control) {
  return control.id || control.getAttribute("href") || control.closest("details")?.id || control.textContent;
}

function showOffline() {
  connection.textContent = "Not connected: this may be out of date.";
}

// A browser allows a host only six connections, so a hidden tab gives its own back.
let events;
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(document.body.dataset.events);
  events.addEventListener("changed", refresh);
  events.addEventListener("error", () => {
    showOffline();
    // It retries by itself after a lost connection, but not after an error from a proxy.
    if (events.readyState === EventSource.CLOSED) setTimeout(listen, 15_000);
  });
}
// By the second click of a double click, the opposite button may stand in the same place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button[type=submit]")) event.preventDefault();
});
document.addEventListener("visibilitychange", listen);
listen();
// Ages grow with no event.
setInterval(() => document.hidden || refresh(), 60_000);
