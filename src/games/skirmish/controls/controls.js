"use strict";

// One decision's free moves. The page keeps a wish, and the rules send back the exact move that is nearest to it.
function controls(desk) {
  const { aids, state, seat, button } = desk;
  const [SLOP, DRAG_STARTS, NUDGE, TURN] = [6, 6, 5, 15];
  const figureOf = (number) => state.figures.find(({ figure }) => figure === number);
  const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  const isAt = (point, centre, figure) => centre && apart(point, centre) <= figureOf(figure).diameter / 2 + SLOP;
  const home = state.players[seat].base_pose.centre;
  const mayPut = desk.tools.flat().some(({ id }) => id.startsWith("put "));

  // `active` is the figure that the next click places. `isLaying` is whether the card is laid by hand.
  let [wish, active, fitted, isLaying, asking, svg] = [null, null, null, false, null, null];

  function begin(next, figure = null) {
    [wish, active, fitted, isLaying] = [next, figure, null, false];
  }
  const going = (figures) => figures.map((figure) => ({ figure, to: null }));
  const beginMove = (figure) => begin({ type: "move", figures: going([figure]), witness: null }, figure);
  const beginArrival = ({ figures }) => begin({ type: "deploy", figures: going(figures) }, figures[0]);
  const beginTerrain = (terrain) => begin({ type: "place", terrain, centre: null });
  function reset() {
    if (aids.terrain.length > 0) beginTerrain(aids.terrain[0].kind);
    else if (state.phase === "deploy" && aids.reserves.length > 0) beginArrival(aids.reserves[0]);
    else begin(null);
  }
  reset();

  const drawOverlay = () => svg && overlay(svg, { ...desk, wish, active, fitted, isLaying, figureOf });
  const redraw = () => (desk.redraw(), desk.redrawPanel());

  // Only one question is out at a time, and the last wish is always the one that is answered.
  function refit() {
    svg.ariaBusy = "true";
    asking ??= (async () => {
      for (let sent; wish && sent !== JSON.stringify(wish);) {
        sent = JSON.stringify(wish);
        const [asked, answer] = [wish, await desk.fit(wish)];
        if (asked === wish) fitted = answer;
        drawOverlay();
      }
      [asking, svg.ariaBusy] = [null, "false"];
      desk.redrawPanel();
    })();
  }

  function putAt(point) {
    if (wish.type === "put") return desk.edit({ tool: `put ${active}`, seat: figureOf(active).seat, place: point });
    if (wish.type === "place") wish.centre = point;
    else wish.figures.find(({ figure }) => figure === active).to = point;
    refit();
  }

  async function confirm() {
    await asking;
    if (fitted && !fitted.why_not) desk.play(fitted.action);
  }

  // Where the active piece would be, or else where it is.
  const draftPlace = () =>
    fitted?.action.centre ??
    fitted?.action.figures.find(({ figure }) => figure === active)?.to ??
    (wish.type === "move" ? figureOf(active).centre : wish.type === "deploy" ? home : [0, 0]);

  // The card starts where it would lie for a legal move, as near to straight at the centre as there is one.
  async function layByHand() {
    const [laid, [x, y]] = [wish, figureOf(active).centre];
    const { rays, rings, stride } = aids.movers.find(({ figure }) => figure === active);
    const farthest = (bits, ray) => {
      const [turn, length] = [(2 * Math.PI * ray) / rays.length, ((31.5 - Math.clz32(bits)) * stride) / rings];
      return bits ? [[x + length * Math.cos(turn), y - length * Math.sin(turn)]] : [];
    };
    const [to = [0, 0]] = rays.flatMap(farthest).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    const found = fitted?.action.witness ? fitted : await desk.fit({ type: "move", figures: [{ figure: active, to }] });
    if (laid !== wish) return;
    isLaying = !isLaying;
    wish.witness = isLaying ? (found?.action.witness ?? { centre: [x / 2, y / 2], angle: 90 }) : null;
    refit();
  }

  function turnCard(degrees) {
    const { centre, angle } = fitted?.action.witness ?? wish.witness;
    const [[x, y], turn] = [figureOf(active).centre, (degrees * Math.PI) / 180];
    const [right, up] = [centre[0] - x, centre[1] - y];
    const swung = [x + right * Math.cos(turn) - up * Math.sin(turn), y + right * Math.sin(turn) + up * Math.cos(turn)];
    wish.witness = { centre: swung, angle: angle + degrees };
    refit();
  }

  function takeAlong(figure) {
    const isAlong = wish.figures.some((it) => it.figure === figure);
    if (isAlong && figure === active && wish.figures.length > 1) {
      wish.figures = wish.figures.filter((it) => it.figure !== figure);
      active = wish.figures[0].figure;
    } else {
      if (!isAlong) wish.figures.push({ figure, to: null });
      active = figure;
    }
    refit();
  }

  // What a press at this point takes hold of. It returns what dragging does, and what a plain click does.
  function grasp(point) {
    const ghost = fitted?.action.figures?.find(({ figure, to }) => isAt(point, to, figure));
    const standing = (wish?.type === "put" ? state.figures.filter((it) => it.on_table) : aids.movers)
      .map(({ figure }) => figureOf(figure))
      .filter(({ centre, figure }) => isAt(point, centre, figure))
      .sort((a, b) => apart(point, a.centre) - apart(point, b.centre))[0];
    const card = isLaying && fitted?.action.witness;
    if (ghost || (fitted?.action.centre && apart(point, fitted.action.centre) < 20)) {
      active = ghost?.figure ?? null;
      // The others stay where they were drawn.
      if (wish.type === "deploy") wish.figures = structuredClone(fitted.action.figures);
      return { drag: putAt, click: confirm };
    } else if (standing && wish?.type === "put") {
      active = standing.figure;
      return { click: redraw };
    } else if (standing) {
      if (wish?.figures?.length > 1 && wish.figures.some(({ figure }) => figure === standing.figure))
        active = standing.figure;
      else beginMove(standing.figure);
      return { drag: putAt, click: redraw };
    } else if (card && isOnCard(card, point)) {
      const slide = ([x, y]) => [card.centre[0] + x - point[0], card.centre[1] + y - point[1]];
      return { drag: (to) => ((wish.witness = { angle: card.angle, centre: slide(to) }), refit()) };
    } else if (!wish || (wish.type === "put" && active === null)) return {};
    if (wish.type === "deploy") beginArrival({ figures: wish.figures.map(({ figure }) => figure) });
    return { drag: wish.type !== "put" && putAt, click: () => putAt(point) };
  }

  function onPress(start) {
    const inverse = svg.getScreenCTM().inverse();
    const pointOf = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inverse);
      return [x, -y];
    };
    if (start.button !== 0) return;
    const [{ drag, click }, listening] = [grasp(pointOf(start)), new AbortController()];
    const listen = (type, handler) => addEventListener(type, handler, { signal: listening.signal });
    let hasMoved = false;
    drawOverlay();
    listen("pointermove", (event) => {
      hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_STARTS;
      if (hasMoved && drag) drag(pointOf(event));
    });
    listen("pointercancel", () => listening.abort());
    listen("pointerup", () => (listening.abort(), hasMoved || click?.()));
  }

  function subjects() {
    const option = (id, label, isChosen, start, title) =>
      button(label, () => (start(), redraw()), { id, "aria-pressed": isChosen, title });
    const isBringing = ({ figures }) => wish?.type === "deploy" && wish.figures[0].figure === figures[0];
    const bring = (reserve) =>
      reserve.bar ? (begin(null), (fitted = { why_not: reserve.bar, action: {} })) : beginArrival(reserve);
    const isPutting = wish?.type === "put";
    return [
      ...aids.terrain.map(({ kind, count }) =>
        option(`place-${kind}`, `${kind} × ${count}`, wish?.terrain === kind, () => beginTerrain(kind)),
      ),
      ...(isPutting ? state.figures : aids.movers).map(({ figure }) =>
        option(`figure-${figure}`, figureOf(figure).name, wish?.type !== "deploy" && active === figure, () =>
          isPutting ? (active = figure) : beginMove(figure),
        ),
      ),
      ...(isPutting ? [] : aids.reserves).map((reserve) =>
        option(
          `bring-${reserve.figures[0]}`,
          `${state.turn ? "Redeploy" : "Deploy"} ${reserve.name}`,
          isBringing(reserve),
          () => bring(reserve),
          reserve.bar,
        ),
      ),
      mayPut &&
        option("put-anywhere", "Sandbox: put any figure anywhere", isPutting, () =>
          begin(isPutting ? null : { type: "put" }),
        ),
    ];
  }

  function cardButtons() {
    const { card } = figureOf(active);
    const mates = aids.movers.map(({ figure }) => figureOf(figure)).filter((it) => it.card === card);
    const along = ({ figure, name }) => {
      const isAlong = wish.figures.some((it) => it.figure === figure);
      const label = !isAlong ? `Take ${name} too` : figure === active ? `Leave ${name}` : `Place ${name}`;
      return (wish.figures.length > 1 || !isAlong) && button(label, () => takeAlong(figure), { id: `along-${figure}` });
    };
    return [
      button("Lay the card by hand", layByHand, { id: "lay", "aria-pressed": isLaying }),
      isLaying &&
        button("↺", () => turnCard(TURN), { id: "turn-left", "aria-label": "Turn the card left", title: "Q" }),
      isLaying &&
        button("↻", () => turnCard(-TURN), { id: "turn-right", "aria-label": "Turn the card right", title: "E" }),
      ...mates.map(along),
    ];
  }

  function verdict() {
    const { why_not: why, preview, action } = fitted;
    if (why) return [make("p", "refusal", why)];
    const label = { place: "Place it here", move: action.fights?.length ? "Move and fight" : "Move here" }[action.type];
    const odds = preview.some((upshot) => upshot.is_open) ? (action.fights ?? []) : [];
    return [
      button(label ?? "Put them here", confirm, {
        id: "confirm",
        class: "main wide",
        title: "Enter, or click it again",
      }),
      ...desk.previewNodes(preview),
      ...odds.map((line) => make("p", "", line)),
    ];
  }

  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  return {
    panel: () => [
      ...(fitted ? verdict() : []),
      wish?.type === "move" && make("div", "row small", ...cardButtons()),
      make("div", "row small", ...subjects()),
      wish && make("small", "keys", "Arrow keys move it, further with Shift. Enter confirms."),
    ],
    focus: () =>
      wish?.type === "move" ? [figureOf(active).centre] : wish?.type === "deploy" && state.turn === 0 ? [home] : [],
    attach(table) {
      svg = table.querySelector(".arena > .field");
      svg.addEventListener("pointerdown", onPress);
      drawOverlay();
    },
    cancel: () => (reset(), redraw()),
    press({ key, shiftKey, target }) {
      const isPlacing = wish && (wish.type !== "put" || active !== null);
      if (isPlacing && KEYS[key]) {
        // From the wish, since a place that snaps would hold the piece there.
        const from =
          wish.centre ??
          wish.figures?.find(({ figure }) => figure === active).to ??
          (wish.type === "put" ? (figureOf(active).centre ?? home) : draftPlace());
        putAt(from.map((length, axis) => length + KEYS[key][axis] * NUDGE * (shiftKey ? 6 : 1)));
      } else if (isLaying && ["q", "e"].includes(key)) turnCard(key === "q" ? TURN : -TURN);
      else if (key === "Enter" && fitted && !target.matches("a, summary, button:not([aria-pressed=true])")) confirm();
      else return false;
      return true;
    },
    // A hinted move is laid out, to be looked at and confirmed.
    suggest(action) {
      if (!["place", "move", "deploy", "redeploy"].includes(action.type)) return false;
      begin(
        structuredClone({ ...action, type: action.type === "redeploy" ? "deploy" : action.type }),
        action.figures?.[0].figure,
      );
      redraw();
      desk.fit(wish).then((answer) => {
        fitted = answer;
        if (wish?.witness) wish.witness = null;
        drawOverlay();
        desk.redrawPanel();
      });
      return true;
    },
  };
}
