const hasChances = replay.steps.every((step) => step.chances);
const gain = (seat, from, to) => replay.steps[to].chances[seat] - replay.steps[from].chances[seat];
const bestBy = (items, score) => items.reduce((best, item) => (score(item) > score(best) ? item : best));
const sides = replay.is_cooperative ? [0] : replay.players.map((_, seat) => seat);
const sideName = (seat) => (replay.is_cooperative ? make("b", "who seat0", "both") : playerName(seat));

// The turns that moved the chances most, each at its weightiest step. Whole turns, as single steps often cancel out.
function findTurningPoints() {
  const [most, leastSwing, turns] = [4, 10, new Map()];
  replay.steps.forEach(
    ({ decidedIn }, index) => decidedIn > 0 && turns.set(decidedIn, [...(turns.get(decidedIn) ?? []), index]),
  );
  const points = [...turns].map(([turn, steps]) => {
    const [from, to] = [steps[0] - 1, steps.at(-1)];
    const seat = bestBy(sides, (seat) => gain(seat, from, to));
    const swing = gain(seat, from, to);
    const step = bestBy(steps, (step) => gain(seat, step - 1, step) * Math.sign(swing));
    return { turn, seat, step, size: Math.abs(swing), chances: [from, to].map((at) => replay.steps[at].chances[seat]) };
  });
  const largest = points
    .sort((a, b) => b.size - a.size)
    .filter(({ size }, rank) => rank < most && size >= (rank ? leastSwing : 1));
  return largest.sort((a, b) => a.step - b.step);
}
const turningPoints = hasChances ? findTurningPoints() : [];
const across = (step) => (100 * step) / Math.max(1, last);

function plot() {
  const points = (height) =>
    replay.steps.map((step, index) => `${across(index)},${100 - height(step.chances)}`).join(" ");
  const area = (seat, limit) =>
    shape("polygon", { class: `seat${seat}`, points: `0,50 ${points(([first]) => limit(first, 50))} 100,50` });
  const lines =
    sides.length === 2
      ? [area(0, Math.max), area(1, Math.min), shape("polyline", { points: points(([first]) => first) })]
      : sides.map((seat) => shape("polyline", { class: `seat${seat}`, points: points((chances) => chances[seat]) }));
  const even = 100 - 100 / Math.max(2, sides.length);
  return shape(
    "svg",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "Each player's chance to win, step by step",
    },
    shape("line", { x2: 100, y1: even, y2: even }),
    ...lines,
  );
}

function drawChart(show) {
  const [chart, list] = [byId("chart"), byId("turning-points")];
  if (!hasChances) {
    chart.hidden = true;
    return byId("caption").append("This replay has no record of who leads.");
  }
  const placed = (node, step) => ((node.style.left = `${across(step)}%`), node);
  const labels =
    sides.length === 2
      ? sides.map((seat) => make("small", `edge${seat}`, playerName(seat), "leads"))
      : [make("small", "edge0", ...sides.map(sideName))];
  chart.append(plot(), ...labels, marked(make("div", ""), { id: "cursor" }));
  chart.onclick = (event) =>
    show(Math.round((last * (event.clientX - chart.getBoundingClientRect().left)) / chart.clientWidth));
  byId("caption").append(
    `The planner bot's estimate of the chance to win${turningPoints.length ? ", and the turning points:" : "."}`,
  );
  turningPoints.forEach(({ turn, seat, step, chances }, index) => {
    const pin = () => make("span", `pin seat${seat}`, `${index + 1}`);
    const [onChart, button] = [
      placed(pin(), step),
      make("button", "", pin(), ` Turn ${turn}: `, sideName(seat), ` ${chances[0]} → ${chances[1]}%`),
    ];
    onChart.onclick = button.onclick = (event) => (event.stopPropagation(), show(step, event));
    chart.append(onChart);
    list.append(button);
  });
}

function showChances(index) {
  if (!hasChances) return "";
  byId("cursor").style.left = `${across(index)}%`;
  const { chances } = replay.steps[index];
  const leader = bestBy(sides, (seat) => chances[seat]);
  return make(
    "span",
    "chance",
    sideName(leader),
    " ",
    changing(index ? `${replay.steps[index - 1].chances[leader]}%` : undefined, `${chances[leader]}%`),
    " to win",
  );
}
