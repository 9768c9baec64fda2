"use strict";

// Draws a state of Biomes for a replay or a player. The names of pieces are those of remarks.rs and offers.rs.
function paint(state, players, page) {
  const { card, changing, marked, named, before, remarks, options, viewer = 0, goals = new Set() } = page;
  const gone = (node) => (node.classList.add("gone"), node);
  const listed = (names) => names.flatMap((name, index) => [index > 0 && ", ", name ? named(name) : "unseen"]);

  // What has just left the table is still drawn, so that it can be seen to go.
  const stackAt = (seat, place) => {
    const [now, was] = [state, before].map((table) =>
      table?.players[seat].stacks.find((stack) => stack.place === place),
    );
    const [stack, spot] = [now ?? was, 16 * seat + place];
    const piece = (node, kind) => marked(node, { "data-piece": `${kind} ${spot}` });
    if (!now && goals.has(`stack ${spot}`))
      return make("div", "stack", piece(make("div", "site", "new stack"), "stack"));
    if (!stack) return null;
    const isSameAlien = was?.alien?.name === now?.alien?.name;
    const alien = now?.alien
      ? card(now.alien.name, {
          now: now.alien,
          was: isSameAlien ? was.alien : undefined,
          lacks: now.alien.consumption - now.resources,
        })
      : was?.alien && gone(card(was.alien.name, { now: was.alien }));
    const biome = card(stack.biomes[0], { now: stack, was });
    return make(
      "div",
      "stack",
      alien && piece(alien, "alien"),
      piece(now ? biome : gone(biome), "stack"),
      make(
        "small",
        "under",
        `${stack.zone} ${(place % 8) + 1}`,
        stack.biomes.length > 1 && ", on ",
        ...listed(stack.biomes.slice(1)),
      ),
    );
  };
  const zone = (seat, name, first) => {
    const stacks = Array.from({ length: 8 }, (_, index) => stackAt(seat, first + index)).filter(Boolean);
    return make("div", "zone", make("small", "", `${name} zone`), make("div", "row", ...stacks));
  };

  const hand = (seat) => {
    const [held, had] = [state, before ?? state].map((table) => table.players[seat].hand);
    const size = state.players[seat].hand_size ?? held.length;
    if (held.length === 0 && size > 0) return null;
    const copies = (names, name) => names.filter((other) => other === name).length;
    const one = (name) => {
      const [node, count] = [marked(card(name), { "data-piece": `hand ${seat} ${name}` }), copies(held, name)];
      if (count > 1) node.firstChild.append(` ×${count}`);
      if (count > copies(had, name)) node.append(make("span", "badge fresh", "new"));
      return node;
    };
    return make(
      "div",
      `side hand seat${seat}`,
      make("b", "who", players[seat]),
      make("small", "", ` has ${size} in hand`, held.length > 0 && held.length < size && ", and has shown these"),
      make("div", "row", ...[...new Set(held)].map(one)),
    );
  };

  const heading = (seat) => {
    const [player, was] = [state, before].map((table) => table?.players[seat]);
    const gauge = (field, full, suffix = "") =>
      make(
        "span",
        "gauge",
        changing(was?.[field], player[field]),
        `${suffix} ${field}`,
        full > 0 && marked(make("progress", ""), { max: full, value: Math.max(0, player[field]), "aria-hidden": true }),
      );
    const pile = (name, names) =>
      names?.length > 0 && make("details", "pile", make("summary", "", `${names.length} ${name}`), ...listed(names));
    return make(
      "div",
      "player",
      make("b", "", players[seat]),
      state.active === seat && state.turn > 0 && !page.isOver && make("span", "chip", "to play"),
      marked(gauge("energy", options.start_energy), { "data-piece": `player ${seat}` }),
      gauge("material", options.material_goal, options.material_goal && ` of ${options.material_goal}`),
      player.hand.length < player.hand_size && make("span", "", changing(was?.hand_size, player.hand_size), " in hand"),
      make("span", "", changing(was?.deck_size, player.deck_size), " in deck"),
      pile("in grave", player.grave),
      pile("in exile", player.exile),
      pile("known on top", player.deck_top),
      player.effects && make("span", "", "in force: ", ...listed(player.effects)),
    );
  };

  const side = (seat) => {
    const parts = [make("div", "zones", zone(seat, "front", 0), zone(seat, "back", 8)), heading(seat)];
    return make(
      "div",
      `side seat${seat} ${seat === viewer ? "" : "far"}`,
      ...(seat === viewer ? parts : parts.reverse()),
    );
  };
  // Events, and other cards whose text works from off the table.
  const offTable = new Set(remarks.map(({ actor }) => actor).filter((piece) => piece?.startsWith("card ")));
  const middle = make(
    "div",
    "middle",
    ...[...offTable].map((piece) => marked(card(piece.slice(5)), { "data-piece": piece })),
    state.countdown && make("span", "chip", "The countdown has begun: a roll of 1 at the end of a turn ends the game"),
  );
  const other = 1 - viewer;
  marked(middle, { "data-piece": "middle" });
  return [side(other), middle, side(viewer), make("div", "hands", hand(viewer), hand(other))];
}
