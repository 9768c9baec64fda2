"""Writes the sets that the planner's own weights are trained on: mutations of the built-in ones, and generated ones.

    python3 training/make_sets.py biomes FOLDER

docs/bots.md has the whole recipe. The same Python gives the same sets.
"""

from __future__ import annotations

import argparse
import csv
import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRST_DRAFTS = ROOT / "tests/cases/first-drafts"
Card = dict[str, str]


@dataclass
class Set:
    cards: list[Card]
    decks: dict[str, Counter[str]]
    options: list[str] = field(default_factory=list)

    def write(self, game: str, folder: Path) -> None:
        folder.mkdir(parents=True)
        lines = [f'game = "{game}"', "skip_unread = true", *self.options]
        (folder / "rules.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
        columns = list(dict.fromkeys(column for card in self.cards for column in card))
        with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as sheet:
            writer = csv.DictWriter(sheet, columns)
            writer.writeheader()
            writer.writerows(self.cards)
        for name, deck in self.decks.items():
            text = "".join(f"{copies} {card}\n" for card, copies in deck.items())
            (folder / f"{name}.txt").write_text(text, encoding="utf-8")


class Grammar:
    """`{name}` is any line under `name:`, and `{a|b}` either of the two."""

    def __init__(self, path: Path) -> None:
        blocks = [block.split(":\n", 1) for block in path.read_text(encoding="utf-8").split("\n\n")[1:]]
        self.phrases = {name: lines.splitlines() for name, lines in blocks}

    def expand(self, pattern: str, rng: random.Random) -> str:
        def choose(match: re.Match[str]) -> str:
            return self.expand(rng.choice(self.phrases.get(match[1]) or match[1].split("|")), rng)

        return re.sub(r"\{([^}]*)\}", choose, pattern)


PLAIN = Grammar(ROOT / "training/plain_phrases.txt")
WHOLE = {game: Grammar(ROOT / f"src/games/{game}/tests/phrases.txt") for game in ("biomes", "skirmish")}


def built_in(game: str) -> Set:
    folder = ROOT / "decks" / game
    with (folder / "cards.csv").open(encoding="utf-8") as sheet:
        cards = list(csv.DictReader(sheet))
    decks = {}
    for path in sorted(folder.glob("*.txt")):
        lines = re.findall(r"^(\d+) (.+)$", path.read_text(encoding="utf-8"), re.MULTILINE)
        decks[path.stem] = Counter({name: int(copies) for copies, name in lines})
    return Set(cards, decks)


def jitter(card: Card, least: dict[str, int], chance: float, rng: random.Random) -> None:
    for column, floor in least.items():
        if card.get(column) and rng.random() < chance:
            card[column] = str(max(floor, int(card[column]) + rng.choice([-2, -1, -1, 1, 1, 2])))


def some_options(name: str, chance: float, rng: random.Random) -> list[str]:
    return [PLAIN.expand(line, rng) for line in PLAIN.phrases[name] if rng.random() < chance]


ANY_DECK = ["min_deck = 1", "max_copies = 100"]


def mutated_biomes(rng: random.Random) -> Set:
    made, chance = built_in("biomes"), rng.choice([0.0, 0.1, 0.3])
    for card in made.cards:
        jitter(card, {"resources": 1, "consumption": 1, "health": 1, "attack": 0}, chance, rng)
        if card["kind"] != "token" and rng.random() < chance / 2:
            card.update(wing="", claw="", scales="", effect="", text=PLAIN.expand(f"{{{card['kind']}}}", rng))
    made.decks = dict(rng.sample(sorted(made.decks.items()), 4))
    events = [
        card["name"]
        for card in made.cards
        if card["kind"] == "event" and not card["text"].startswith(("Look", "Choose"))
    ]
    for name, deck in made.decks.items():
        kept = Counter(card for card in deck.elements() if rng.random() > chance / 3)
        made.decks[name] = kept + Counter(rng.choices(events, k=deck.total() - kept.total()))
    made.options = ANY_DECK + some_options("biomes options", chance / 3, rng)
    return made


def generated_biomes(rng: random.Random, grammar: Grammar, is_small: bool) -> Set:
    scale = rng.choice([1, 1, 1, 1.5, 2.5] if is_small else [0.7, 1, 1, 1, 1.5])

    def number(low: int, high: int) -> str:
        return str(max(min(low, 1), round(rng.randint(low, high) * scale)))

    cards: list[Card] = []
    for kind, count in (("biome", 12), ("alien", 16), ("event", 10)):
        for index in range(count):
            card = {"name": f"{kind.title()} {index}", "kind": kind}
            if kind == "event" or rng.random() < (0.4 if kind == "biome" else 0.65):
                card["text"] = grammar.expand(f"{{{kind}}}", rng)
            if kind != "event":
                card["type"] = ["lava", "ocean"][index % 2]
            if kind == "biome":
                card["resources"] = number(0, 5) if "text" in card else number(2, 6)
            if kind == "alien":
                size = rng.randint(1, 6)
                card.update(consumption=number(size, size + 2), health=number(size, size + 3))
                card.update(attack=number(size // 3, size // 2 + 2), evolves_from=f"Alien {index - 14}" * (index > 13))
            cards.append(card)
    cards += [
        {"name": "Grub", "kind": "token", "type": "lava", "consumption": "1", "health": "2", "attack": "1"},
        {"name": "Rubble", "kind": "token", "type": "ocean", "resources": "2"},
        {"name": "Spark", "kind": "token", "text": "Deal 1 damage to target alien."},
    ]
    decks = {}
    for name in "abcd":
        types, size = (
            rng.choice([["lava"], ["ocean"], ["lava", "ocean"]]),
            rng.randint(*((4, 24) if is_small else (40, 60))),
        )
        shares = {
            "biome": rng.uniform(3, 5),
            "alien": rng.choice([0, 1, 3] if is_small else [3, 4]),
            "event": rng.uniform(1, 3),
        }
        pool = [card for card in cards if card["kind"] in shares and card.get("type", types[0]) in types]
        sizes = Counter(card["kind"] for card in pool)
        weights = [shares[card["kind"]] / sizes[card["kind"]] * rng.choice([0.1, 1, 2]) for card in pool]
        decks[name] = Counter(card["name"] for card in rng.choices(pool, weights, k=size))
        for card in cards:
            if card["name"] in decks[name] and card.get("evolves_from"):
                decks[name][card["evolves_from"]] += 1
    options = [line for line in some_options("biomes options", 0.08, rng) if not line.startswith("start_hand")]
    options += [f"start_hand = {rng.randint(*((2, 6) if is_small else (6, 10)))}", "max_turns = 120"]
    options += some_options("house rules", 0.06 * (grammar is not PLAIN), rng)
    venom = 'keywords."Venom N" = "When this deals damage to an alien, put N poison counters on it."'
    return Set(cards, decks, [*ANY_DECK, *options, venom])


def mutated_skirmish(rng: random.Random) -> Set:
    made, chance = built_in("skirmish"), rng.choice([0.0, 0.15, 0.4])
    for card in made.cards:
        jitter(card, {"combat": 0, "roll": 0}, chance, rng)
        if card["win"] and rng.random() < chance:
            card.update(win=PLAIN.expand("{win}", rng), terrain=PLAIN.expand("{terrain}", rng))
    made.decks = dict(rng.sample(sorted(made.decks.items()), 4))
    made.options = some_options("skirmish options", chance / 3, rng)
    return made


def generated_skirmish(rng: random.Random, has_text: bool) -> Set:
    cards, decks = [], {}
    for team in "abc" if has_text else "abcd":
        for index in range(3):
            figures = rng.choice([1, 1, 1, 2, 3])
            card = {"name": f"{team}{index}", "kind": "figure", "figures": str(figures), "roll": str(rng.randint(0, 7))}
            card.update(combat=str(rng.randint(1, 9 - 2 * figures) + 1), diameter=str(rng.choice([20, 25, 25, 30, 40])))
            cards.append(card | {"text": WHOLE["skirmish"].expand("{figure}", rng) * (has_text and rng.random() < 0.6)})
        base = {"name": f"{team}3", "kind": "base", "terrain": PLAIN.expand("{terrain}", rng)}
        is_worded = has_text and rng.random() < 0.6
        cards.append(
            base
            | ({"text": WHOLE["skirmish"].expand("{base}", rng)} if is_worded else {"win": PLAIN.expand("{win}", rng)})
        )
        decks[team] = Counter(f"{team}{index}" for index in range(4))
    return Set(cards, decks, [*some_options("skirmish options", 0.08, rng), "max_turns = 200"])


def drafted_skirmish(rng: random.Random) -> Set:
    """Teams from a first draft, in a designer's words. The planner is measured on other drafts."""
    counts = [line.split() for line in (FIRST_DRAFTS / "understood.txt").read_text(encoding="utf-8").splitlines()]
    name = rng.choice([name for name, understood in counts if name.startswith("skirmish") and int(understood) >= 28])
    with (FIRST_DRAFTS / f"{name}.csv").open(encoding="utf-8") as sheet:
        cards = list(csv.DictReader(sheet))
    figures, bases = ([card for card in cards if card["kind"] == kind] for kind in ("figure", "base"))
    teams = {team: [*rng.sample(figures, 3), rng.choice(bases)] for team in "abc"}
    used = [card for card in cards if any(card in team for team in teams.values())]
    for card in used:
        if card["kind"] == "figure" and rng.random() < 0.3:
            card["text"] = ""
    return Set(
        used, {team: Counter(card["name"] for card in held) for team, held in teams.items()}, ["max_turns = 200"]
    )


# Each way to make a set, with how many it makes.
MAKERS: dict[str, list[tuple[Callable[[random.Random], Set], int]]] = {
    "biomes": [
        (mutated_biomes, 220),
        (lambda rng: generated_biomes(rng, PLAIN, is_small=False), 90),
        (lambda rng: generated_biomes(rng, PLAIN, is_small=True), 150),
        (lambda rng: generated_biomes(rng, WHOLE["biomes"], is_small=False), 40),
    ],
    "skirmish": [
        (mutated_skirmish, 100),
        (lambda rng: generated_skirmish(rng, has_text=False), 130),
        (lambda rng: generated_skirmish(rng, has_text=True), 10),
        (drafted_skirmish, 50),
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=MAKERS)
    parser.add_argument("folder", type=Path, help="a new one")
    arguments = parser.parse_args()
    makers = [maker for maker, count in MAKERS[arguments.game] for _ in range(count)]
    for number, maker in enumerate(makers):
        maker(random.Random(number)).write(arguments.game, arguments.folder / f"{number:03}")


if __name__ == "__main__":
    main()
