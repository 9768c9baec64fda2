// How figures and terrain look on the field, and the legend that says so. The state has y upwards and SVG downwards.
function fieldSymbols(page) {
  const { shape } = page;
  const at = ([x, y], attributes, ...children) =>
    shape("g", { ...attributes, transform: `translate(${x} ${-y})` }, ...children);
  const text = (words, size, y = 0) => shape("text", { "font-size": size, y }, words);

  const icons = {
    wall: () => [shape("path", { d: "M-18-7H18M-18 7H18M0-7V7M-8-18V-7M8-18V-7M-8 7V18M8 7V18" })],
    cover: () => [shape("path", { d: "M0-15 13-10V2Q12 12 0 16Q-12 12-13 2V-10Z" }), text("+1", 14)],
    hazard: () => [shape("path", { d: "M0-17 16 11H-16Z" }), text("−1", 12, 3)],
    flag: () => [shape("path", { d: "M-6 15V-14L13-7-6 0" })],
  };
  const meanings = {
    wall: "wall: blocks cards and figures",
    cover: "cover: +1 combat",
    hazard: "hazard: −1 combat",
    flag: "flag: for its owner's win",
  };
  const terrain = ({ kind, seat, centre }, index) =>
    at(
      centre,
      { class: `terrain ${kind} seat${seat}`, "data-piece": index == null ? null : `terrain ${index}` },
      shape("title", {}, meanings[kind]),
      shape("circle", { r: 20 }),
      ...(icons[kind]?.() ?? []),
    );
  const cross = (r) => shape("path", { d: `M${-r} ${-r} ${r} ${r}M${-r} ${r} ${r} ${-r}` });
  const disc = (diameter, label, isOut) => [
    shape("circle", { r: diameter / 2 }),
    isOut ? cross(diameter * 0.3) : text(label, Math.min(20, diameter * (label.length > 1 ? 0.58 : 0.7))),
  ];

  const key = (words, className, ...parts) =>
    make(
      "span",
      "",
      shape(
        "svg",
        { class: "field", viewBox: "-24 -24 48 48", "aria-hidden": true },
        shape("g", { class: className }, ...parts),
      ),
      words,
    );
  const [ring, box] = [
    (r, className) => shape("circle", { r, class: className }),
    () => shape("rect", { x: -21, y: -15, width: 42, height: 30, rx: 3 }),
  ];
  const kinds = new Set(page.steps.flatMap((step) => step.state.terrain.map(({ kind }) => kind)));
  const legend = (players, hasGoals) =>
    make(
      "div",
      "legend",
      ...players.map((name, seat) => key(name, `figure seat${seat}`, ring(17))),
      key("acts", "figure acts", ring(19, "halo"), ring(13)),
      key("is acted on", "figure target", ring(19, "halo"), ring(13)),
      key("knocked out", "figure out", ...disc(34, "", true)),
      key("base", "home", box()),
      key("the card as it was laid", "laid", box()),
      key("moved from", "trail", ring(17)),
      ...[...kinds].map((kind) => key(meanings[kind], "", terrain({ kind, centre: [0, 0] }))),
      hasGoals && key("where that colour's base wins", "goal", ring(19)),
      key("1 card from the centre", "centre", ring(19)),
    );
  return { at, text, terrain, disc, legend };
}
