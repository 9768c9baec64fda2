"use strict";

// Children are appended as nodes or as text, so a name is never read as markup.
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const byId = (id) => document.getElementById(id);
const replay = JSON.parse(byId("data").textContent);
const last = replay.steps.length - 1;
let current = 0;

const entries = replay.steps.map((step, index) => {
  const lines = index === last ? [...step.events, replay.result] : step.events;
  const entry = make("div", "", ...lines.map((line) => make("p", line.startsWith("Turn ") ? "turn" : "", line)));
  entry.onclick = () => show(index);
  byId("log").append(entry);
  return entry;
});

function show(index) {
  entries[current].className = "";
  current = Math.max(0, Math.min(last, index));
  const { state } = replay.steps[current];
  byId("table").replaceChildren(...paint(state, replay.players));
  byId("slider").value = current;
  byId("place").textContent = `Step ${current} of ${last}, turn ${state.turn}`;
  entries[current].className = "now";
  byId("log").scrollTop = entries[current].offsetTop - byId("log").clientHeight / 2;
}

function startOfTurn(turn) {
  const index = replay.steps.findIndex((step) => step.state.turn >= turn);
  return index < 0 ? last : index;
}

const controls = [
  ["back", "ArrowLeft", () => current - 1],
  ["next", "ArrowRight", () => current + 1],
  ["last-turn", "PageUp", () => startOfTurn(replay.steps[Math.max(0, current - 1)].state.turn)],
  ["next-turn", "PageDown", () => startOfTurn(replay.steps[current].state.turn + 1)],
];
for (const [id, key, target] of controls) {
  byId(id).onclick = () => show(target());
  document.addEventListener("keydown", (event) => {
    if (event.key !== key) return;
    event.preventDefault();
    show(target());
  });
}
byId("slider").max = last;
byId("slider").oninput = (event) => show(Number(event.target.value));
show(Number(location.hash.slice(1)) || 0);
