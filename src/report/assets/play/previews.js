// What a move will do, as the rules work it out.
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

function previewNodes(upshots) {
  const isSure = upshots.length === 1;
  const upshot = ({ chance, changes, result, is_open: isOpen }) => {
    const lines = [
      ...changes.map(([told, { why }]) => sentence(told, isSure && why)),
      result && make("p", "result", result),
      isOpen && changes.length > 0 && make("p", "muted", "More follows, by a choice or a card."),
    ].filter(Boolean);
    if (!isSure && lines.length === 0) lines.push(make("p", "", isOpen ? "A choice follows." : "No piece is changed."));
    return (
      lines.length > 0 && make("div", "upshot", !isSure && make("b", "", percent(chance)), make("div", "", ...lines))
    );
  };
  const nodes = upshots.map(upshot).filter(Boolean);
  // They stand within buttons, where a name cannot be a control of its own.
  for (const name of nodes.flatMap((node) => [...node.querySelectorAll("[data-card]")]))
    name.replaceWith(name.textContent);
  return nodes;
}

// In a word or two, for a badge on the piece itself.
function previewBadge(upshots, piece) {
  const changes = upshots.map((upshot) =>
    changesTo(
      upshot.changes.map(([, remark]) => remark),
      piece,
    ).join(", "),
  );
  return new Set(changes).size === 1 ? changes[0] : "dice decide";
}
