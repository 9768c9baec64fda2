// Numbers sort by value with empty cells last, and text by the reader's alphabet.
function sortBy(heading) {
  const table = heading.closest("table");
  const isNumeric = heading.classList.contains("n");
  const order = heading.getAttribute("aria-sort");
  const sign = (order ? order === "ascending" : isNumeric) ? -1 : 1;
  const alphabet = new Intl.Collator(undefined, { numeric: true });
  const keyed = Array.from(table.tBodies[0].rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: isNumeric ? Number(cell.dataset.n ?? sign * 1e300) : cell.textContent };
  });
  keyed.sort((a, b) => sign * (isNumeric ? a.key - b.key : alphabet.compare(a.key, b.key)));
  const sorted = document.createElement("tbody");
  for (const { row } of keyed) sorted.append(row);
  table.tBodies[0].replaceWith(sorted);
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

function search(box) {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const row of box.parentNode.querySelector("tbody").rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
}

for (const button of document.querySelectorAll("th button")) button.onclick = () => sortBy(button.parentNode);
for (const box of document.querySelectorAll("input[type=search]")) box.oninput = () => search(box);
