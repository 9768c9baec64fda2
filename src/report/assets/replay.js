let current = 0;
const entries = writeLog(show);

function drawTable() {
  const { options, steps, players } = replay;
  const before = steps[current - 1]?.state;
  paintStep(paint, steps[current], players, { options, steps, before, redraw: drawTable, isOver: current === last });
}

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
  if (cause && (cause.type !== "click" || isDocked())) follow(".acts, .target");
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
