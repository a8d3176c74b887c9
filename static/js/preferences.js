// Switches remembered on this device. Storage may be blocked, so they also live in memory.
const values = { sound: true, confirm: false, coordinates: false, mutePhrases: false };
try {
  Object.assign(values, JSON.parse(localStorage.getItem("preferences")));
} catch {}

export const prefers = (name) => values[name];

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = values[box.dataset.preference];
  box.addEventListener("change", () => {
    values[box.dataset.preference] = box.checked;
    try {
      localStorage.setItem("preferences", JSON.stringify(values));
    } catch {}
  });
}
