const sentences = document.querySelectorAll("#headlines :is(.what, dd:first-of-type), #findings li, section > p:not(.guide)");
for (const node of [...sentences].flatMap((sentence) => [...sentence.childNodes])) {
  if (node.nodeType === Node.TEXT_NODE) node.replaceWith(...withNames(node.data));
}
// A deck or an ending may have a card's name, so a column is taken for cards by its heading.
const namesCards = /^(Card|With|Figure|What|What never happened|Text left out)$/;
for (const table of document.querySelectorAll("main table")) {
  const isOfFights = table.tHead.rows[0].cells[0].textContent === "Figure";
  for (const { cellIndex, textContent } of table.tHead.rows[0].cells) {
    if (!namesCards.test(textContent) && !(isOfFights && textContent === "Against")) continue;
    for (const { cells } of table.tBodies[0].rows) {
      const text = cells[cellIndex].textContent;
      cells[cellIndex].replaceChildren(...(cards.has(text) ? [named(text)] : withNames(text)));
    }
  }
}
for (const name of document.querySelectorAll("#lists li span")) name.replaceWith(named(name.textContent));

// All that the page says of a card: its headlines and findings, its rows of each table, and its decks.
function allOf(name) {
  const mentions = (within, selector) =>
    [...within.querySelectorAll(selector)].filter((part) => [...part.querySelectorAll("[data-card]")].some((it) => it.dataset.card === name));
  const copies = (nodes) => nodes.map((node) => node.cloneNode(true));
  const parts = [];
  for (const section of document.querySelectorAll("main > section")) {
    const table = section.querySelector("table");
    const found = mentions(section, table ? "tbody tr" : "li");
    if (!found.length) continue;
    parts.push(make("h3", "", section.id === "lists" ? "Decks" : section.querySelector("h2").textContent));
    if (section.id === "lists") {
      parts.push(make("p", "", found.map((line) => `${line.value} in ${line.closest("details").querySelector("b").textContent}`).join(", ")));
    } else if (table) {
      const headings = [...table.tHead.rows[0].cells].map((cell) => make("th", cell.className, cell.textContent));
      const rows = copies(found).map((row) => Object.assign(row, { hidden: false }));
      parts.push(marked(make("div", "scroll", make("table", "", make("thead", "", make("tr", "", ...headings)), make("tbody", "", ...rows))), { tabindex: 0 }));
    } else {
      parts.push(make("ul", "", ...copies(found)));
    }
  }
  return parts;
}

function openPlace(event) {
  const name = event.target.closest?.("[data-card]")?.dataset.card;
  if (name === undefined) return;
  event.preventDefault();
  const face = cards.get(name);
  const after = face.after && [make("b", "", "becomes"), plainFace({ text: [], ...face.after })];
  const close = make("button", "close", "Close");
  close.onclick = () => byId("place").close();
  byId("place").replaceChildren(close, make("div", "faces", plainFace(face), ...(after || []), readingOf(face)), ...allOf(name));
  if (!byId("place").open) byId("place").showModal();
  close.focus();
  peek(null);
}

addEventListener("click", openPlace);
addEventListener("keydown", (event) => (event.key === "Enter" ? openPlace(event) : event.key === "Escape" && peek(null)));
