// A part of a page that updates itself rests while nobody can see it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && "polls" in event.target.dataset) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  for (const part of document.querySelectorAll("[data-polls]")) htmx.trigger(part, "wake");
});
