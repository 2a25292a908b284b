// Keeps what is typed in this tab across a reload. What has been sent, the server remembers without this.
for (const input of document.querySelectorAll("input[id]:not([readonly])")) {
  const key = `${location.pathname}#${input.id}`;
  input.value = sessionStorage.getItem(key) ?? input.value;
  input.addEventListener("input", () => sessionStorage.setItem(key, input.value));
}
