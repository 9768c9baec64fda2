"use strict";

// Draws a state of Biomes in a replay page, which supplies `make`.
function paint(state, players) {
  const marks = ({ keywords = [], counters = {}, effects = [] }) => {
    const all = [...keywords, ...Object.entries(counters).map(([kind, count]) => `${count} × ${kind}`), ...effects];
    return all.length > 0 && make("small", "", all.join(", "));
  };
  const alienCard = (alien) =>
    make("div", "alien", make("b", "", alien.name),
      `${alien.attack} attack, ${alien.health - alien.damage}/${alien.health} health`,
      make("small", "", `eats ${alien.consumption}${alien.stunned ? ", can't attack" : ""}`), marks(alien));
  // A stack's biomes are listed from the top down.
  const stackCard = (stack) =>
    make("div", "stack", stack.alien && alienCard(stack.alien),
      make("div", "", make("b", "", stack.biomes[0]),
        `${stack.resources} ${stack.type}${stack.damage ? `, ${stack.damage} damage` : ""}`,
        stack.biomes.length > 1 && make("small", "", `on ${stack.biomes.slice(1).join(", ")}`), marks(stack)));
  const side = (seat) => {
    const player = state.players[seat];
    const zone = (name) =>
      make("div", "row zone", make("small", "", `${name} zone`),
        ...player.stacks.filter((stack) => stack.zone === name).map(stackCard));
    const heading = make("p", "player", make("b", "", players[seat] + (state.active === seat ? " (to play)" : "")),
      ` · ${player.energy} energy · ${player.material} material · ${player.deck_size} in deck · ${player.grave.length} in grave`,
      player.exile && ` · ${player.exile.length} in exile`, player.effects && ` · ${player.effects.join(", ")}`);
    const hand = make("div", "row", ...player.hand.map((card) => make("span", "chip", card)));
    const parts = [zone("front"), zone("back"), hand, heading];
    return make("div", `seat${seat}`, ...(seat ? parts.reverse() : parts));
  };
  return [side(1), make("div", "middle muted", state.countdown && "The countdown die is rolling."), side(0)];
}
