let current = 0;
const entries = writeLog(show);

// What became of a piece in this step.
const changesTo = (piece) =>
  replay.steps[current].remarks.filter(({ target, change }) => target === piece && change).map(({ change }) => change);

function markPieces({ remarks }) {
  for (const node of byId("table").querySelectorAll("[data-piece]")) {
    const { piece } = node.dataset;
    const [acts, isTarget] = ["actor", "target"].map((role) => remarks.some((remark) => remark[role] === piece));
    if (!acts && !isTarget) continue;
    node.classList.add(acts ? "acts" : "target");
    if (node instanceof SVGElement) continue;
    const changes = changesTo(piece).join(", ");
    const isItsOwnDoing = remarks.some(({ actor, target }) => actor === piece && target === piece);
    const words = acts && !isItsOwnDoing ? ["acts", changes] : [changes || "target"];
    node.append(make("span", "badge", words.filter(Boolean).join(", ")));
  }
}

function drawTable() {
  const [step, focused] = [replay.steps[current], document.activeElement?.id];
  const { options, steps } = replay;
  const page = {
    ...helpers,
    options,
    steps,
    changesTo,
    redraw: drawTable,
    remarks: step.remarks,
    before: steps[current - 1]?.state,
    isOver: current === last,
  };
  byId("table").replaceChildren(...paint(step.state, replay.players, page));
  markPieces(step);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

// Scrolls the marked pieces into view, the first of them if not all fit.
function followAction() {
  const boxes = [...byId("table").querySelectorAll(".acts, .target")].map((node) =>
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
const isDocked = () => getComputedStyle(byId("dock")).position === "fixed";

let addressTimer;
// The page follows the action for a `cause` that is an event, unless that would move a button from under the mouse.
function show(index, cause) {
  entries[current].classList.remove("now");
  current = Math.max(0, Math.min(last, index));
  const { seat, decidedIn } = replay.steps[current];
  const place = `${decidedIn ? `Turn ${decidedIn}` : "Set-up"}, step ${current} of ${last}`;
  peek(null);
  drawTable();
  marked(byId("slider"), { "aria-valuetext": place }).value = current;
  byId("dock").className = `seat${seat}`;
  byId("place").replaceChildren(
    make("span", "", seat != null && playerName(seat), seat != null && " · ", place),
    showChances(current),
  );
  byId("now").replaceChildren(...story(current));
  byId("now").scrollTop = current === last ? byId("now").scrollHeight : 0;
  entries[current].classList.add("now");
  byId("log").scrollTop = entries[current].offsetTop - byId("log").clientHeight / 2;
  if (cause && (cause.type !== "click" || isDocked())) followAction();
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => current !== addressed() && history.replaceState(null, "", `#step=${current}`), 400);
}

// At its first decision, or at the end if the game was over before one.
function startOfTurn(turn) {
  const index = replay.steps.findIndex((step) => step.decidedIn >= turn);
  return index < 0 ? last : index;
}

function addressed() {
  const [, unit, count = 0] = /^#(?:(turn|step)=)?(\d+)$/.exec(location.hash) ?? [];
  return unit === "turn" ? startOfTurn(Number(count)) : Number(count);
}

const controls = [
  ["ArrowLeft", "back", () => current - 1],
  ["ArrowRight", "next", () => current + 1],
  ["PageUp", "last-turn", () => startOfTurn(replay.steps[Math.max(0, current - 1)].decidedIn)],
  ["PageDown", "next-turn", () => startOfTurn(replay.steps[current].decidedIn + 1)],
  ["Home", null, () => 0],
  ["End", "end", () => last],
  ["[", null, () => turningPoints.findLast(({ step }) => step < current)?.step ?? current],
  ["]", null, () => turningPoints.find(({ step }) => step > current)?.step ?? current],
];
for (const [, id, target] of controls) if (id) byId(id).onclick = (event) => show(target(), event);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") return peek(null);
  const control = controls.find(([key]) => key === event.key);
  // Some keyboards need Alt for a bracket.
  if (!control || event.metaKey || (event.key.length > 1 && (event.altKey || event.ctrlKey))) return;
  event.preventDefault();
  show(control[2](), event);
});
addEventListener("hashchange", (event) => show(addressed(), event));
byId("slider").max = last;
byId("slider").oninput = (event) => show(Number(event.target.value));

document.head.append(make("style", "", paint.style));
window.show = show;
writeGuide();
drawChart(show);
show(addressed());
