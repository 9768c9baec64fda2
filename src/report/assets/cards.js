const cards = new Map();
const spaced = (key) => key.replaceAll("_", " ");

function marked(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) if (value != null) node.setAttribute(name, value);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = marked(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...children.filter(Boolean));
  return node;
}

// A number, after what it was if this step changed it.
const changing = (was, now) =>
  was === undefined || was === now
    ? make("b", "", `${now}`)
    : make("b", "changed", make("del", "", `${was}`), `${now}`);

const number = (label, now, was) => make("span", "number", changing(was, now), make("small", "", label));

const cardText = (face) =>
  make(
    "div",
    "text",
    ...face.text.map(([column, text]) =>
      make(
        "p",
        face.is_unread ? "unread" : "",
        !["text", "effect"].includes(column) && make("i", "", `${spaced(column)} `),
        ...withNames(text, face.name),
      ),
    ),
    face.is_unread && make("p", "muted", "Played without its text."),
  );

function plainFace(face) {
  const { kind, ...cells } = face.cells;
  const those = (areNumbers) => Object.entries(cells).filter(([, value]) => /^-?\d+$/.test(value) === areNumbers);
  return make(
    "div",
    "card",
    make("b", "name", face.name),
    make("small", "kind", kind),
    ...those(false).map(([column, value]) => make("small", "kind", `${spaced(column)}: ${value}`)),
    cardText(face),
    make("div", "numbers", ...those(true).map(([column, value]) => number(spaced(column), value))),
  );
}

const faceOf = (name) => cards.get(name) ?? { name, cells: {}, text: [], reading: [] };
const drawn = (name, live) => ((typeof paint === "function" && paint.face) || plainFace)(faceOf(name), helpers, live);
const peekable = (node, name) => (cards.has(name) ? marked(node, { "data-card": name, tabindex: 0 }) : node);
const card = (name, live) => peekable(drawn(name, live), name);
const named = (name) => peekable(make("span", cards.has(name) ? "named" : "", name), name);

let anyName;
function learnCards(faces) {
  faces.forEach((face) => cards.set(face.name, { text: [], reading: [], ...face }));
  // The longest name first, so that none is taken for the start of another.
  const escapedNames = [...cards.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  anyName = new RegExp(`(?<![\\p{L}\\p{N}])(${escapedNames.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "u");
}
learnCards(faces);

const withNames = (text, except) =>
  text.split(anyName).map((part, index) => (index % 2 && part !== except ? named(part) : part));

const helpers = { cards, card, cardText, changing, marked, named, number, peekable, shape, withNames };

// How the text is played, where that is not word for word.
function readingOf(face) {
  const isAsWritten = (line) => face.text.some(([, text]) => text.includes(line.slice(line.indexOf(": ") + 2)));
  if (face.reading.every(isAsWritten)) return "";
  return make("div", "reading", make("b", "", "Played as"), ...face.reading.map((line) => make("p", "", line)));
}

let peeked = null;
function peek(node) {
  peeked?.removeAttribute("aria-describedby");
  peeked = node?.isConnected ? node : null;
  const box = byId("peek");
  box.hidden = !peeked;
  if (!peeked) return;
  const face = cards.get(node.dataset.card);
  box.replaceChildren(drawn(face.name), readingOf(face));
  node.setAttribute("aria-describedby", "peek");
  const near = node.getBoundingClientRect();
  const within = (start, size, room) => `${Math.max(4, Math.min(start, room - size - 4))}px`;
  const fitsBelow = near.bottom + box.offsetHeight + 10 < innerHeight;
  box.style.left = within(near.left, box.offsetWidth, document.documentElement.clientWidth);
  box.style.top = within(fitsBelow ? near.bottom + 6 : near.top - box.offsetHeight - 6, box.offsetHeight, innerHeight);
}

const peekAt = (event) => peek(event.target.closest?.(peekables));
addEventListener(
  "pointermove",
  (event) => event.pointerType === "mouse" && event.target.closest?.(peekables) !== peeked && peekAt(event),
);
addEventListener("focusin", peekAt);
addEventListener("click", peekAt);
addEventListener("scroll", () => peek(peeked), true);
