// Translation for scripts. The catalogue comes from /strings.js.
export const { gettext, ngettext } = window;

export const fill = (text, values) => window.interpolate(text, values, true);

// Setting unchanged text would make a screen reader repeat it.
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

// Keeps "+3" or "0?" from being turned round in right-to-left text.
export const inOrder = (figures) => (document.dir === "rtl" ? `\u2066${figures}\u2069` : figures);
