// The lines on the analysis board, and the branches that were left for them.
const beginsWith = (lines, start) => start.every((line, index) => lines[index] === line);

export class Branches {
  constructor({ lines, ply, others, mostOthers }) {
    Object.assign(this, { lines, ply, others, mostOthers });
  }

  get shown() {
    return this.lines.slice(0, this.ply);
  }

  go(ply) {
    this.ply = Math.max(0, Math.min(ply, this.lines.length));
  }

  // Drawing what a branch drew next follows that branch. Anything else starts a new one.
  draw(line) {
    const start = [...this.shown, line];
    this.follow([this.lines, ...this.others].find((lines) => beginsWith(lines, start)) ?? start, start.length);
  }

  erase(line) {
    this.follow(this.shown.filter((other) => other !== line), this.ply - 1);
  }

  follow(lines, ply) {
    const all = [...this.others, this.lines];
    this.others = all.filter((other) => !beginsWith(lines, other));
    // The oldest stays: it is the game that the visitor came with.
    if (this.others.length > this.mostOthers) this.others.splice(1, 1);
    Object.assign(this, { lines, ply });
  }

  // The first ply at which another branch differs from this one.
  forkOf(other) {
    return other.findIndex((line, index) => line !== this.lines[index]);
  }
}
