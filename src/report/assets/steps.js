// One step, in words and on the table. A replay and a game in progress show it alike.

// For a decision that no sentence tells of.
function decision({ seat, action, events }, players) {
  if (action?.type === "end_turn") return `${players[seat]} ends the turn.`;
  if (seat == null || events.length > 0) return null;
  if (action == null) return `${players[seat]} makes a choice.`;
  const words = (value) =>
    value && typeof value === "object"
      ? Object.entries(value)
          .map(
            ([key, part]) => (["type", "name", "card", "target"].includes(key) ? "" : `${spaced(key)} `) + words(part),
          )
          .join(", ")
      : cards.has(value)
        ? value
        : spaced(`${value}`);
  return `${players[seat]} decides: ${words(action)}.`;
}

const sentence = (text, why) =>
  make(
    "p",
    /^Turn \d/.test(text) ? "turn" : "",
    ...withNames(text),
    why && make("span", "why", ...withNames(why.replaceAll(" = ", "\u00a0=\u00a0"))),
  );

function sentences(step, players) {
  // One reason will do for several events in a row.
  const reason = (event) => (step.remarks[event]?.why === step.remarks[event - 1]?.why ? "" : step.remarks[event]?.why);
  const told = decision(step, players);
  return [told && sentence(told), ...step.events.map((text, event) => sentence(text, reason(event)))].filter(Boolean);
}

// What became of a piece.
const changesTo = (remarks, piece) =>
  remarks.filter(({ target, change }) => target === piece && change).map(({ change }) => change);

function markPieces(remarks) {
  for (const node of byId("table").querySelectorAll("[data-piece]")) {
    const { piece } = node.dataset;
    const [acts, isTarget] = ["actor", "target"].map((role) => remarks.some((remark) => remark[role] === piece));
    if (!acts && !isTarget) continue;
    node.classList.add(acts ? "acts" : "target");
    if (node instanceof SVGElement) continue;
    const changes = changesTo(remarks, piece).join(", ");
    const isItsOwnDoing = remarks.some(({ actor, target }) => actor === piece && target === piece);
    const words = acts && !isItsOwnDoing ? ["acts", changes] : [changes || "target"];
    node.append(make("span", "badge", words.filter(Boolean).join(", ")));
  }
}

// `more` is what the painter is offered beyond the step itself.
function paintStep(painter, { state, remarks }, players, more) {
  const focused = document.activeElement?.id;
  const page = { ...helpers, remarks, changesTo: (piece) => changesTo(remarks, piece), ...more };
  byId("table").replaceChildren(...painter(state, players, page));
  markPieces(remarks);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

const isDocked = () => getComputedStyle(byId("dock")).position === "fixed";

// Scrolls these pieces into view, the first of them if not all fit.
function follow(selector) {
  const boxes = [...byId("table").querySelectorAll(selector)].map((node) =>
    (node.ownerSVGElement ?? node).getBoundingClientRect(),
  );
  if (boxes.length === 0) return;
  const [top, bottom] = [
    Math.min(...boxes.map((box) => box.top)) - 28,
    Math.max(...boxes.map((box) => box.bottom)) + 8,
  ];
  const floor = isDocked() ? byId("dock").getBoundingClientRect().top : innerHeight;
  scrollBy(0, Math.min(top, Math.max(0, bottom - floor)));
}

const foldOut = (title, className, nodes, open) =>
  nodes.length > 0 &&
  marked(make("details", "", make("summary", "", title), make("div", className, ...nodes)), { open });

const rulesInBrief = (rules, open) =>
  foldOut(
    "The rules in brief",
    "rules",
    rules.map(([heading, text]) => make("p", "", make("b", "", `${heading}. `), text)),
    open,
  );
