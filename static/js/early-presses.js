// A page is on screen before its scripts have loaded. Buttons that only a script answers, such as
// a board's lines, are pressed again once it has. Not a module, so that it runs before the page shows.
{
  const held = new Map();

  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button || (button.form && button.type !== "button")) return;
    event.stopImmediatePropagation();
    held.set(button, event);
    if (button.dataset.line) button.toggleAttribute("data-pending", true);
  };

  addEventListener("click", hold, true);
  // The window hears this after the document, where htmx starts.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    for (const [button, event] of held) {
      // The socket may have replaced the board meanwhile.
      const current = document.getElementById(button.id) ?? button;
      current.removeAttribute("data-pending");
      current.dispatchEvent(new MouseEvent("click", event));
    }
  });
}
