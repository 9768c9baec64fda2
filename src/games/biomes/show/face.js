// Draws a card. `live` has the piece as it is on the table, and as it was before this step.
paint.face = (face, { cardText, named, number }, live) => {
  const { cells } = face;
  const { now, was, lacks } = live ?? {};
  const kind = now
    ? now.biomes
      ? "biome"
      : "alien"
    : cells.kind === "token"
      ? cells.health
        ? "alien"
        : "biome"
      : cells.kind;
  const type = cells.type ?? now?.type ?? "";
  const stat = (label, field) => number(label, now?.[field] ?? cells[field], was?.[field]);
  const healthOf = (alien) =>
    alien && (alien.damage ? `${alien.health - alien.damage}/${alien.health}` : `${alien.health}`);
  const numbers =
    kind === "alien"
      ? [
          stat("attack", "attack"),
          number("health", healthOf(now) ?? cells.health, healthOf(was)),
          stat("eats", "consumption"),
        ]
      : kind === "biome"
        ? [
            stat(now?.biomes.length > 1 ? `${type} in all` : now ? type : "resources", "resources"),
            now?.damage > 0 &&
              number(
                "damage",
                `${now.damage}/${now.toughness}`,
                was?.toughness === now.toughness ? `${was.damage}/${was.toughness}` : undefined,
              ),
          ]
        : [];
  const affinity = (cell, verb) => cell && `${verb} ${cell}${/\d/.test(cell) ? "" : " 1"}`;
  const isAdaptable = cells.adaptable && !/^(no|n|false|0)$/i.test(cells.adaptable);
  const traits = [
    cells.energy_cost > 0 && `costs ${cells.energy_cost} energy`,
    isAdaptable && "adaptable",
    affinity(cells.weakness, "weak to"),
    affinity(cells.resistance, "resists"),
  ];
  const counters = Object.entries(now?.counters ?? {}).map(([name, count]) => `${count} × ${name}`);
  const conditions = [
    lacks > 0 && `lacks ${lacks} to eat`,
    now?.stunned && "can't attack",
    ...(now?.keywords ?? []),
    ...counters,
  ].filter(Boolean);
  const node = make(
    "div",
    `card ${now ? kind : ""}`,
    make("b", "name", face.name),
    !now?.biomes && make("small", "kind", `${type} ${kind ?? ""}`),
    cells.evolves_from && make("small", "kind", "evolves from ", named(cells.evolves_from)),
    ...traits.map((trait) => trait && make("small", "kind", trait)),
    cardText(face),
    conditions.length > 0 && make("b", "conditions", conditions.join(", ")),
    ...(now?.effects ?? []).map((name) => make("b", "conditions", "under ", named(name))),
    make("div", "numbers", ...numbers),
  );
  node.style.setProperty("--tint", tintOf(type.toLowerCase()));
  return node;
};

// A type is any word. One that suggests a colour gets that, and any other always gets the same.
function tintOf(type) {
  if (!type) return "var(--muted)";
  const hues = [
    [/lava|fire/, 8],
    [/desert|sand/, 45],
    [/jungle|forest/, 125],
    [/ice|snow/, 180],
    [/ocean|water/, 220],
    [/crystal/, 285],
  ];
  const byLetters = [...type].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  return CSS.supports("color", type)
    ? type
    : `hsl(${hues.find(([words]) => words.test(type))?.[1] ?? byLetters} 65% 48%)`;
}
