// Stepping through a round: drives templates/match/stepper.html, the board and the players' scores.
import { Board } from "./board.js";
import { showBank } from "./match/bank.js";
import { fill, gettext, setText } from "./words.js";

const AUTOPLAY_MS = 650;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

// `onShow({ply, movers, turn, sentence})` follows each step.
export function startStepper(onShow) {
  const record = JSON.parse(document.getElementById("record").textContent);
  const board = new Board(document.querySelector(".sheet .board"));
  const controls = document.getElementById("stepper");
  const slider = controls.querySelector("input");
  const total = record.lines.length;
  let ply = Number(slider.value);
  let player, addressTimer;

  function sentence(movers) {
    if (ply === 0) return fill(gettext("Before the first of %(total)s lines"), { total });
    const words = { ply, total, name: record.drawers[ply - 1] ?? record.names[movers.at(-1)], line: board.name(record.lines[ply - 1]) };
    const wording = record.automatic.includes(ply - 1)
      ? gettext("Line %(ply)s of %(total)s: the clock drew %(line)s for %(name)s")
      : gettext("Line %(ply)s of %(total)s: %(name)s drew %(line)s");
    return fill(wording, words);
  }

  function show(wanted) {
    ply = slider.value = Math.max(0, Math.min(wanted, total));
    const { movers, turn } = board.paint(record.lines.slice(0, ply), record);
    board.score().forEach((boxes, seat) => setText(document.querySelector(`#player${seat} .count b`), String(boxes)));
    document.querySelectorAll(".bank").forEach((bank, seat) => showBank(bank, record.clock.after[movers.lastIndexOf(seat)] ?? record.clock.bank));
    onShow({ ply, movers, turn, sentence: sentence(movers) });
  }

  function go(wanted) {
    show(wanted);
    // Browsers limit how often the address may change, and a dragged slider would pass that.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      const address = new URL(location);
      address.searchParams.set("ply", ply);
      history.replaceState(null, "", address);
    }, slider.matches(":active") ? 150 : 0);
  }

  function autoplay(on) {
    clearInterval(player);
    controls.querySelector("[data-step=play]").setAttribute("aria-pressed", on);
    if (on && ply === total) go(0);
    player = on && setInterval(() => (ply < total ? go(ply + 1) : autoplay(false)), AUTOPLAY_MS);
  }

  function jump(wanted) {
    autoplay(false);
    go(wanted);
  }

  function step(name) {
    if (name === "play") autoplay(!player);
    else jump({ first: 0, back: ply - 1, forward: ply + 1, last: total }[name]);
  }

  controls.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-step]")?.dataset.step;
    if (name) step(name);
  });
  slider.addEventListener("input", () => jump(Number(slider.value)));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-ply], button[data-ply]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    jump(Number(link.dataset.ply));
  });
  document.addEventListener("keydown", (event) => {
    const ownsArrows = event.target.closest("input:not([type=checkbox]), select, textarea, #board");
    if (!KEYS[event.key] || ownsArrows || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(KEYS[event.key]);
  });

  queueMicrotask(() => show(ply));
  return { board, record, jump, repaint: (wanted = ply) => show(wanted) };
}
