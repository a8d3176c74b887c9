// Lines that were tapped and that the server has not confirmed yet.
// A tap that closes a box keeps the turn, so the next one can go out without waiting.
export class Taps {
  waiting = [];

  constructor(send) {
    this.send = send;
  }

  has(line) {
    return this.waiting.some((tap) => tap.line === line);
  }

  // Whose turn it will be once every waiting tap has landed.
  turnAfter(board, state) {
    const drawn = board.drawn();
    let turn = state.turn;
    for (const { line } of this.waiting) {
      if (!board.closedBy(line, drawn).length) turn = board.seatAfter(turn, state.out);
      drawn.add(line);
    }
    return turn;
  }

  add(line, state) {
    this.waiting.push({ round: state.round, ply: state.ply + this.waiting.length, line, sent: false });
    this.flush();
  }

  // Forget taps that landed. Returns false if others had to be dropped because the board moved on.
  settle(board, state) {
    const drawn = board?.drawn() ?? new Set();
    this.waiting = this.waiting.filter((tap) => !(drawn.has(tap.line) && (!state || tap.round === state.round)));
    const fits = this.waiting.every((tap, index) => tap.round === state?.round && tap.ply === state.ply + index);
    if (!fits) this.clear();
    return fits;
  }

  flush() {
    for (const tap of this.waiting) tap.sent ||= this.send({ round: tap.round, ply: tap.ply, line: tap.line });
  }

  // The connection went: whatever was on its way must go again.
  unsend() {
    for (const tap of this.waiting) tap.sent = false;
  }

  clear() {
    this.waiting = [];
  }
}
