const CARD_SIZE = [88, 63];

function isOnCard({ centre, angle }, [x, y]) {
  const [right, up, turn] = [x - centre[0], y - centre[1], (angle * Math.PI) / 180];
  const offsets = [right * Math.cos(turn) + up * Math.sin(turn), up * Math.cos(turn) - right * Math.sin(turn)];
  return offsets.every((offset, axis) => Math.abs(offset) <= CARD_SIZE[axis] / 2);
}

// Draws over the field: where the chosen piece may go, and the move as it would be made.
function overlay(svg, { aids, state, seat, shape, wish, active, fitted, isLaying, figureOf }) {
  const circle = ([x, y], r, className) => shape("circle", { cx: x, cy: -y, r, class: className });
  const card = ({ centre: [x, y], angle }, margin, className) =>
    shape("rect", {
      class: className,
      transform: `translate(${x} ${-y}) rotate(${-angle})`,
      x: -CARD_SIZE[0] / 2 - margin,
      y: -CARD_SIZE[1] / 2 - margin,
      width: CARD_SIZE[0] + 2 * margin,
      height: CARD_SIZE[1] + 2 * margin,
      rx: margin || 3,
    });

  // A wedge for each run of open places along a ray.
  const reach = ({ figure, stride, rings, rays }) => {
    const [x, y] = figureOf(figure).centre;
    const corner = (ray, ring) => {
      const [turn, length] = [(2 * Math.PI * ray) / rays.length, (stride * ring) / rings];
      return `${(x + length * Math.cos(turn)).toFixed(1)} ${(length * Math.sin(turn) - y).toFixed(1)}`;
    };
    const wedges = rays.flatMap((bits, ray) =>
      [...[...bits.toString(2)].reverse().join("").matchAll(/1+/g)].map(({ 0: run, index: near }) => {
        const [left, right, far] = [ray - 0.5, ray + 0.5, near + run.length];
        return `M${corner(left, near)} ${corner(left, far)} ${corner(right, far)} ${corner(right, near)}Z`;
      }),
    );
    return [shape("path", { class: "reach", d: wedges.join("") }), circle([x, y], stride, "stride")];
  };

  const ground = () => {
    if (wish?.type === "place") {
      const bases = state.players.map(({ base_pose: pose }) => card(pose, aids.clearance + 20, ""));
      return [
        shape(
          "g",
          { class: "barred" },
          ...bases,
          ...state.terrain.map(({ centre }) => circle(centre, CARD_SIZE[0] + 40, "")),
        ),
      ];
    }
    if (wish?.type === "deploy") return [card(state.players[seat].base_pose, figureOf(active).diameter / 2, "reach")];
    return wish?.type === "move" && !isLaying && wish.figures.length === 1
      ? reach(aids.movers.find(({ figure }) => figure === active))
      : [];
  };

  const { centre, witness, figures = [] } = fitted?.action ?? {};
  const ghost = ({ figure, to }) => {
    const { centre: from, diameter } = figureOf(figure);
    const line =
      wish.type === "move" && shape("path", { class: "way", d: `M${from[0]} ${-from[1]} ${to[0]} ${-to[1]}` });
    return [line, circle(to, diameter / 2, "ghost-figure")];
  };
  const marks = (wish?.type === "put" ? [{ figure: active }] : wish ? (wish.figures ?? []) : aids.movers)
    .map(({ figure }) => figureOf(figure))
    .filter((figure) => figure?.on_table)
    .map(({ centre, diameter }) => circle(centre, diameter / 2 + 4, wish ? "chosen" : "ready"));

  svg.querySelectorAll(".overlay").forEach((layer) => layer.remove());
  svg.classList.toggle("placing", Boolean(wish));
  svg.querySelector(".ground").after(shape("g", { class: "overlay" }, ...ground()));
  svg.append(
    shape(
      "g",
      { class: `overlay draft seat${seat} ${fitted?.why_not ? "illegal" : ""}` },
      witness && card(witness, 0, "ghost-card"),
      centre && circle(centre, 20, "ghost-figure"),
      ...figures.filter(({ to }) => to).flatMap(ghost),
      ...marks,
    ),
  );
}
