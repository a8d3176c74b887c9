// A board that games/display/board.py rendered. What is drawn on it lives in the DOM.
import { fill, gettext, ngettext } from "./words.js";

export class Board {
  constructor(element) {
    this.element = element;
    this.rows = Number(element.dataset.rows);
    this.cols = Number(element.dataset.cols);
    this.seats = [0, 1, 2, 3].filter((seat) => `mark${seat}` in element.dataset);
    this.acrossCount = (this.rows + 1) * this.cols;
    this.lines = [...element.querySelectorAll(".line")];
    this.boxes = [...element.querySelectorAll(".box")];
  }

  // A line's first dot, and whether it runs across.
  place(line) {
    const across = line < this.acrossCount;
    const [index, width] = across ? [line, this.cols] : [line - this.acrossCount, this.cols + 1];
    return { across, row: Math.floor(index / width), col: index % width };
  }

  name(line) {
    const { across, row, col } = this.place(line);
    const dot = (r, c) => String.fromCharCode(97 + c) + (r + 1);
    return `${dot(row, col)}–${across ? dot(row, col + 1) : dot(row + 1, col)}`;
  }

  boxesBeside(line) {
    const { across, row, col } = this.place(line);
    return [across ? [row - 1, col] : [row, col - 1], [row, col]]
      .filter(([r, c]) => r >= 0 && c >= 0 && r < this.rows && c < this.cols)
      .map(([r, c]) => r * this.cols + c);
  }

  // The line that joins two dots, if they are neighbours on the board.
  between(one, other) {
    const [col, row] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
    const [across, down] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
    if (across + down !== 1 || col < 0 || row < 0 || col + across > this.cols || row + down > this.rows) return undefined;
    return across ? row * this.cols + col : this.acrossCount + row * (this.cols + 1) + col;
  }

  openSides(box, drawn) {
    const left = this.acrossCount + box + Math.floor(box / this.cols);
    return [box, box + this.cols, left, left + 1].filter((line) => !drawn.has(line));
  }

  sides(box, drawn) {
    return 4 - this.openSides(box, drawn).length;
  }

  // The boxes that an undrawn line would close.
  closedBy(line, drawn) {
    return this.boxesBeside(line).filter((box) => this.sides(box, drawn) === 3);
  }

  drawn(selector = "[data-drawn]") {
    return new Set(this.lines.flatMap((element, line) => (element.matches(selector) ? [line] : [])));
  }

  score() {
    return this.seats.map((seat) => this.boxes.filter((box) => box.dataset.owner === String(seat)).length);
  }

  // Turns go round the seats, past any that are out.
  seatAfter(seat, out = []) {
    const playing = this.seats.filter((other) => !out.includes(other));
    return playing.find((other) => other > seat) ?? playing[0];
  }

  // Show these lines drawn in order from the starting position. Returns who drew each, and who is next.
  // A played round brings its own `movers`, since a seat may have dropped out on the way.
  paint(lines, { first = 0, automatic = [], movers: known = [] } = {}) {
    const drawn = this.drawn('[data-drawn="border"]');
    const owners = new Map();
    const movers = [];
    let turn = first;
    for (const line of lines) {
      turn = known[movers.length] ?? turn;
      const closed = this.closedBy(line, drawn);
      for (const box of closed) owners.set(box, turn);
      drawn.add(line);
      movers.push(turn);
      if (!closed.length) turn = this.seatAfter(turn);
    }
    const lastTurnBegins = movers.findLastIndex((seat) => seat !== movers.at(-1)) + 1;
    this.lines.forEach((element, line) => {
      const ply = lines.indexOf(line);
      if (element.dataset.drawn !== "border") setData(element, "drawn", movers[ply]);
      element.classList.toggle("last", ply >= lastTurnBegins);
      element.classList.toggle("automatic", automatic.includes(ply));
    });
    this.boxes.forEach((element, box) => {
      setData(element, "owner", owners.get(box));
      element.textContent = this.element.dataset[`mark${owners.get(box)}`] ?? "";
    });
    return { movers, turn };
  }

  // For a board that came without them.
  showCoordinates(isShown) {
    const labels = this.element.querySelectorAll(".coordinate");
    if (!isShown) labels.forEach((label) => label.remove());
    if (!isShown || labels.length) return;
    const add = (classes, text) => {
      const label = Object.assign(document.createElement("span"), { className: `coordinate ${classes}`, ariaHidden: "true" });
      label.dataset.text = text;
      this.element.append(label);
    };
    for (let col = 0; col <= this.cols; col++) add(`letter c${col}`, String.fromCharCode(97 + col));
    for (let row = 0; row <= this.rows; row++) add(`number r${row}`, row + 1);
  }

  // Name each button for a screen reader: where it is, and how many sides its boxes have.
  describe(names = []) {
    const drawn = this.drawn();
    this.lines.forEach((button, line) => {
      const drawer = names[button.dataset.drawn];
      let state = gettext("open");
      if (drawn.has(line)) state = drawer ? fill(gettext("drawn by %(name)s"), { name: drawer }) : gettext("drawn");
      const boxes = this.boxesBeside(line).map((box) => this.#describeBox(line, box, drawn));
      const label = [this.name(line), state, ...boxes].join(", ");
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      if (drawn.has(line)) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    });
  }

  #describeBox(line, box, drawn) {
    const { across, row, col } = this.place(line);
    const isAfter = box === row * this.cols + col && (across ? row < this.rows : col < this.cols);
    const sides = this.sides(box, drawn);
    const wordings = across
      ? [ngettext("box above has %(sides)s side", "box above has %(sides)s sides", sides),
         ngettext("box below has %(sides)s side", "box below has %(sides)s sides", sides)]
      : [ngettext("box left has %(sides)s side", "box left has %(sides)s sides", sides),
         ngettext("box right has %(sides)s side", "box right has %(sides)s sides", sides)];
    return fill(wordings[Number(isAfter)], { sides });
  }
}

export function setData(element, name, value) {
  if (value === undefined) delete element.dataset[name];
  else if (element.dataset[name] !== String(value)) element.dataset[name] = value;
}
