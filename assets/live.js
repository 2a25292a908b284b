// Keeps each part marked `data-live` as the server would render it now. Every page works without this.
const connection = document.getElementById("connection");
/** Each part as it last came, since the one in the page changes as people open its folds. */
const rendered = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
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
  for (const kept of old.querySelectorAll("details[id], input[id]")) {
    const twin = part.querySelector(`#${CSS.escape(kept.id)}`);
    if (twin) Object.assign(twin, kept.matches("input") ? { value: kept.value } : { open: kept.open });
  }
  old.replaceWith(part);
  const twin =
    focused && [...part.querySelectorAll(focused.localName)].find((other) => nameOf(other) === nameOf(focused));
  twin?.focus({ preventScroll: true });
  twin?.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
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
document.addEventListener("visibilitychange", listen);
listen();
// Ages grow with no event.
setInterval(() => document.hidden || refresh(), 60_000);
