// The listed moves: as buttons, and as pieces to click or to drag.
const MOST_PREVIEWS = 100;
const DRAG_STARTS = 8;
let picked = null;
let previews = new Map();

const offers = () => (isAsked() ? session.view.offers.map(({ index, offer }) => ({ index, ...offer })) : []);
const offersInHand = () => offers().filter(({ from }) => from === (picked ?? ""));
const refusalOf = (piece) =>
  isAsked() && Object.hasOwn(session.view.prompt.refusals, piece) ? session.view.prompt.refusals[piece] : null;
const choose = (index) => act({ act: "choose", index });
const pieces = () => [...byId("table").querySelectorAll("[data-piece]")];

function forgetOffers() {
  [picked, previews] = [null, new Map()];
}

async function fetchPreviews() {
  const known = previews;
  const indices = offersInHand()
    .map(({ index }) => index)
    .slice(0, MOST_PREVIEWS)
    .filter((index) => !known.has(index));
  if (indices.length === 0) return;
  indices.forEach((index) => known.set(index, []));
  (await consult({ act: "preview", indices }))?.forEach((upshots, at) => known.set(indices[at], upshots));
  if (known !== previews) return;
  for (const node of byId("answers").querySelectorAll("[data-offer]")) {
    node.lastChild.replaceChildren(...previewNodes(known.get(Number(node.dataset.offer)) ?? []));
  }
  markOffers();
}

function offerButtons() {
  const onTable = new Set(pieces().map((node) => node.dataset.piece));
  const one = ({ index, label, to, card, name = onTable.has(to) ? "" : card }) =>
    button(
      [
        name ? drawn(name) : "",
        label !== name && make("span", "label", label),
        make("div", "preview", ...previewNodes(previews.get(index) ?? [])),
      ],
      // The second click of a double one would land on the next position's move.
      ({ detail }) => detail > 1 || choose(index),
      { class: name ? "offer with-card" : card ? "offer short" : "offer", "data-offer": index, id: `offer-${index}` },
    );
  const face = cards.get(pieces().find((node) => node.dataset.piece === picked)?.dataset.card);
  fetchPreviews();
  return [
    make(
      "div",
      "offers",
      ...offersInHand()
        .toSorted((a, b) => Boolean(a.card) - Boolean(b.card))
        .map(one),
    ),
    picked && button("Put it back", () => pick(null)),
    face && readingOf(face),
  ];
}

function markOffers() {
  const [all, inHand] = [offers(), offersInHand()];
  for (const node of pieces()) {
    const { piece } = node.dataset;
    const onto = inHand.find(({ to }) => to === piece);
    const [can, why] = [all.some(({ from }) => from === piece), refusalOf(piece)];
    const states = { can, cannot: why && !can, picked: piece === picked, goal: onto };
    for (const [name, holds] of Object.entries(states)) node.classList.toggle(name, Boolean(holds));
    if (can || onto || why) marked(node, { role: "button", tabindex: 0, title: onto?.label ?? why ?? "" });
    else if (node.role) ["role", "tabindex", "title"].forEach((name) => node.removeAttribute(name));
    node.querySelector(".foreseen")?.remove();
    const words = onto && !(node instanceof SVGElement) && previewBadge(previews.get(onto.index) ?? [], piece);
    if (words && previews.get(onto.index)?.length) node.append(make("span", "badge foreseen", words));
  }
  byId("table").classList.toggle("choosing", picked !== null);
}

function pick(piece) {
  picked = piece;
  session.message = piece && refusalOf(piece);
  markOffers();
  drawDock();
}

// Returns whether the piece had anything to do with a move.
function touchPiece(piece) {
  const onto = offersInHand().filter(({ to }) => to === piece);
  if (onto.length === 1) choose(onto[0].index);
  else if (onto.length > 1) say("There is more than one way to do that. Choose from the list.");
  else if (offers().some(({ from }) => from === piece)) pick(piece === picked ? null : piece);
  else if (refusalOf(piece)) (pick(null), say(refusalOf(piece)));
  else return false;
  return true;
}

const pieceAt = (target) => target?.closest?.("#table [data-piece]")?.dataset.piece;
let wasDragged = false;

byId("table").addEventListener("click", (event) => {
  const piece = pieceAt(event.target);
  if (wasDragged || event.detail > 1 || event.target.closest("summary, button") || !isAsked()) return;
  if (piece && touchPiece(piece)) {
    event.stopPropagation();
    peek(null);
    if (isDocked()) follow(".goal[role]");
  } else if (picked) pick(null);
});

byId("table").addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.dataset.piece || !touchPiece(event.target.dataset.piece))
    return;
  event.preventDefault();
  if (picked) byId("answers").querySelector(".offer")?.focus();
});

byId("table").addEventListener("pointerdown", (start) => {
  const source = start.target.closest(".can:not(g)");
  wasDragged = false;
  if (!source || start.button !== 0) return;
  const [box, listening] = [source.getBoundingClientRect(), new AbortController()];
  let ghost = null;
  const listen = (type, handler) => addEventListener(type, handler, { signal: listening.signal });
  const stop = () => (listening.abort(), ghost?.remove());
  listen("pointermove", ({ clientX, clientY }) => {
    const [right, down] = [clientX - start.clientX, clientY - start.clientY];
    if (!ghost && Math.hypot(right, down) < DRAG_STARTS) return;
    if (!ghost) {
      ghost = document.body.appendChild(make("div", "ghost", source.cloneNode(true)));
      wasDragged = true;
      pick(source.dataset.piece);
    }
    ghost.style.translate = `${box.left + right}px ${box.top + down}px`;
  });
  listen("pointercancel", stop);
  listen("pointerup", ({ clientX, clientY }) => {
    stop();
    const piece = ghost && pieceAt(document.elementFromPoint(clientX, clientY));
    if (piece && offersInHand().some(({ to }) => to === piece)) touchPiece(piece);
  });
});
