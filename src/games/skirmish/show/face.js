// Draws a card. `live` has what a card shows beside the field. An older replay has no faces, and then that is all there is.
paint.face = (face, { cardText, number }, live = {}) => {
  const { cells } = face;
  if (live.win !== undefined || cells.kind === "base") {
    return make(
      "div",
      "card base",
      make("b", "name", face.name, make("small", "", ` base${cells.terrain ? `, with ${cells.terrain}` : ""}`)),
      face.text.length > 0 ? cardText(face) : make("div", "text", make("p", "", live.win)),
      ...(live.extras ?? []),
    );
  }
  return make(
    "div",
    "card",
    make("b", "name", face.name),
    live.tokens
      ? make("div", "tokens", ...live.tokens)
      : make(
          "small",
          "kind",
          cells.figures > 1 ? `squad of ${cells.figures}` : "1 figure",
          cells.diameter && `, ${cells.diameter} mm`,
        ),
    cardText(face),
    ...(live.extras ?? []),
    make(
      "div",
      "numbers",
      number("combat", cells.combat ?? live.figure?.combat),
      number("roll", cells.roll ?? live.figure?.roll),
    ),
  );
};
