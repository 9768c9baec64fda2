// Draws the field, either whole or close to what happens in this step.
function paintField(state, players, page) {
  const { shape, marked, peekable, remarks, before, cardName, tag } = page;
  const [cardLength, cardWidth] = [88, 63];
  const { at, text, terrain, disc, legend } = fieldSymbols(page);
  const fitted = (words, width, most) => Math.min(most, (1.7 * width) / words.length);
  const outline = (margin = 0) =>
    shape("rect", {
      x: -cardLength / 2 - margin,
      y: -cardWidth / 2 - margin,
      width: cardLength + 2 * margin,
      height: cardWidth + 2 * margin,
      rx: margin || 3,
    });
  // Turned by half a circle where its words would be upside down.
  const laid = ({ centre, angle }, attributes, ...children) =>
    at(centre, attributes, shape("g", { transform: `rotate(${90 - ((angle + 450) % 180)})` }, ...children));

  const pieceOf = (figure) => `figure ${figure.figure}`;
  const isMarked = (figure) => remarks.some(({ actor, target }) => [actor, target].includes(pieceOf(figure)));
  const hasJustFallen = (figure) =>
    !figure.on_table && (before?.figures.find((it) => it.figure === figure.figure)?.on_table || isMarked(figure));
  const figures = state.figures.filter((figure) => figure.on_table || hasJustFallen(figure));
  const moves = (state.last_move?.figures ?? []).map(({ figure, from }) => ({
    ...state.figures.find((other) => other.figure === figure),
    from,
  }));

  const bounds = (points, margin, least) =>
    [0, 1].map((axis) => {
      const [low, high] = [Math.min, Math.max].map((pick) =>
        points.reduce((most, point) => pick(most, point[axis]), points[0][axis]),
      );
      return { middle: (low + high) / 2, size: Math.max(least, high - low + 2 * margin) };
    });
  const placesOf = (table) => [
    ...table.figures.filter((figure) => figure.on_table),
    ...table.terrain,
    ...table.players.map((player) => player.base_pose),
  ];
  // A player may go anywhere on the table, and a replay knows where the game went.
  const isLive = page.viewer !== undefined;
  const visited = () => page.steps.flatMap((step) => placesOf(step.state)).map(({ centre }) => centre);
  const whole = isLive
    ? bounds([[0, 0]], state.table_radius + 4, 0)
    : (paintField.whole ??= bounds(visited(), 62, 600));
  paintField.isClose ??= innerWidth < 600;
  const action =
    page.focus ?? [...figures.filter(isMarked), ...moves].flatMap(({ centre, from }) => [centre, from ?? centre]);
  const [wide, high] = paintField.isClose && action.length > 0 ? bounds(action, 70, 400) : whole;
  const span = Math.max(wide.size, high.size);
  const [left, top, fontSize] = [wide.middle - span / 2, -high.middle - span / 2, span / (innerWidth < 600 ? 27 : 40)];

  const goals = state.players
    .flatMap((player, seat) =>
      (player.progress ?? []).flatMap(({ from_centre, from_enemy_base }) => [
        from_centre && shape("circle", { class: `goal seat${seat}`, r: from_centre }),
        ...state.players.map(
          (rival) =>
            from_enemy_base &&
            rival !== player &&
            laid(rival.base_pose, { class: `goal seat${seat}` }, outline(Math.max(4, from_enemy_base))),
        ),
      ]),
    )
    .filter(Boolean);
  const base = (player, seat) =>
    peekable(
      laid(
        player.base_pose,
        { class: `home seat${seat}` },
        outline(),
        text(player.base, fitted(player.base, 80, 13), -7),
        text(players[seat], fitted(players[seat], 80, 11), 9),
      ),
      player.base,
    );
  const laidCard = (name) =>
    peekable(laid(state.last_move.card, { class: "laid" }, outline(), text(name, fitted(name, 80, 11), -21)), name);
  const trail = ({ seat, from, centre, diameter }) =>
    shape(
      "g",
      { class: `trail seat${seat}` },
      shape("circle", { cx: from[0], cy: -from[1], r: diameter / 2 }),
      shape("path", { d: `M${from[0]} ${-from[1]} ${centre[0]} ${-centre[1]}` }),
    );
  const figure = (it) =>
    peekable(
      at(
        it.centre,
        {
          class: `figure seat${it.seat} ${it.on_table ? "" : "out"}`,
          "data-piece": pieceOf(it),
          "aria-label": `${players[it.seat]}: ${it.name}`,
        },
        shape("circle", { class: "halo", r: it.diameter / 2 + 3.5 }),
        ...disc(it.diameter, tag(it), !it.on_table),
      ),
      cardName(it),
    );
  // Names go in a corner away from the action, where they cover the least.
  const labelled = figures.filter(isMarked);
  const label = (it, index) => {
    const isLow = labelled[0].centre[1] > high.middle + span / 5;
    const y = top + (isLow ? span - (labelled.length - index) * 1.3 * fontSize : (index + 0.8) * 1.3 * fontSize);
    const words = [`${tag(it)} · ${it.name}`, ...page.changesTo(pieceOf(it))].join(": ");
    return peekable(
      at([left + fontSize / 2, -y], { class: `label seat${it.seat}` }, text(words, fontSize)),
      cardName(it),
    );
  };

  const field = shape(
    "svg",
    { class: "field", viewBox: `${left} ${top} ${span} ${span}`, role: "group", "aria-label": "The field" },
    shape("circle", { class: "ground", r: state.table_radius }),
    shape("path", { class: "centre", d: "M-8 0H8M0-8V8" }),
    shape("circle", { class: "centre", r: cardLength }),
    ...goals,
    ...state.players.map(base),
    ...state.terrain.map(terrain),
    state.last_move?.card && laidCard(cardName(moves[0])),
    ...moves.map(trail),
    ...figures.map(figure),
    ...labelled.map(label),
  );

  const zoom = marked(make("button", "", paintField.isClose ? "Show the whole field" : "Zoom to the action"), {
    id: "zoom",
  });
  zoom.onclick = () => ((paintField.isClose = !paintField.isClose), page.redraw());
  return make("div", "arena", field, zoom, legend(players, goals.length > 0));
}
