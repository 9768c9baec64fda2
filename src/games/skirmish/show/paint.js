"use strict";

// Draws a state of Skirmish in a replay page, which supplies `make`. The state has y upwards and SVG downwards.
function paint(state, players) {
  const shape = (tag, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  };
  const disc = (className, [x, y], diameter, tip = "") =>
    shape("circle", { class: className, cx: x, cy: -y, r: diameter / 2 }, shape("title", {}, tip));
  const label = ([x, y], text) => shape("text", { x, y: -y }, text);
  const card = (className, { centre: [x, y], angle }) =>
    shape("rect", { class: className, x: -44, y: -31.5, width: 88, height: 63, rx: 3, transform: `translate(${x} ${-y}) rotate(${-angle})` });
  const letter = (figure) => "ABC"[Math.floor((figure.figure % 9) / 3)];

  const reach = state.table_radius + 6;
  const field = shape("svg", { class: "field", viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`, role: "img" },
    disc("ground", [0, 0], 2 * state.table_radius), disc("ring", [0, 0], 2 * 88));
  state.players.forEach((player, seat) => field.append(card(`base seat${seat}`, player.base_pose)));
  for (const piece of state.terrain) {
    field.append(disc(`terrain ${piece.kind} seat${piece.seat}`, piece.centre, piece.diameter), label(piece.centre, piece.kind));
  }
  if (state.last_move) {
    field.append(card("laid", state.last_move.card));
    for (const moved of state.last_move.figures) {
      const figure = state.figures.find((other) => other.figure === moved.figure);
      field.append(disc(`ghost seat${figure.seat}`, moved.from, figure.diameter));
    }
  }
  for (const figure of state.figures.filter((figure) => figure.on_table)) {
    field.append(disc(`figure seat${figure.seat}`, figure.centre, figure.diameter, figure.name), label(figure.centre, letter(figure)));
  }

  const legend = (player, seat) => {
    const chip = (figure) =>
      make("span", "chip", make(figure.on_table ? "span" : "s", "", `${letter(figure)} ${figure.name} ${figure.combat}/${figure.roll}`));
    const status = player.out ? " (out)" : state.active === seat ? " (to play)" : "";
    return make("div", `player seat${seat}`, make("b", "", players[seat] + status), ` · ${player.base}: ${player.win}`,
      make("div", "row", ...state.figures.filter((figure) => figure.seat === seat).map(chip)),
      ...(player.cards ?? []).filter((it) => it.text.length > 0 && it.name !== player.base)
        .map((it) => make("div", "muted", make("small", "", `${it.name}: ${it.text.join(" ")}`))));
  };
  return [field, ...state.players.map(legend)];
}
