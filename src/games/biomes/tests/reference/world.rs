//! The state of a game, as plainly as it can be held.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Dice, Outcome, Seat};
use crate::games::biomes::cards::*;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, Acts, CardName, Context, Event, Location, Object, Overflow, Spot, What};

#[derive(Clone, Default)]
pub struct Stack {
    /// Slots, the top biome and the newest form last.
    pub biomes: Vec<u8>,
    pub forms: Vec<u8>,
    pub dents: i16,
    pub resource_boost: i16,
    pub has_lost: bool,
    /// As last worked out: what is added to the whole stack, and how much of that belongs to buried biomes.
    pub bonus: i16,
    pub buried_bonus: i16,
    pub alien: Alien,
}

/// What goes with an alien when it moves.
#[derive(Clone, Default)]
pub struct Alien {
    pub damage: i16,
    pub attack_boost: i16,
    pub health_boost: i16,
    pub is_fresh: bool,
    pub has_evolved: bool,
    pub is_stunned: bool,
    pub will_be_stunned: bool,
    pub acts: Acts,
    /// As last worked out.
    pub attack: i16,
    pub health: i16,
    pub consumption: i16,
}

#[derive(Default)]
pub struct Player {
    /// The face of the card in each slot that has had one.
    pub faces: BTreeMap<u8, usize>,
    pub listed: u8,
    pub piles: [BTreeSet<u8>; 4],
    /// The deck's cards whose places are fixed, from the top down, each with a bit for each seat that knows it.
    pub top: Vec<(u8, u8)>,
    pub bottom: Vec<(u8, u8)>,
    pub revealed: BTreeSet<u8>,
    pub stacks: [Stack; PLACES],
    pub energy: i32,
    pub material: i32,
    pub failed_draws: i32,
    pub deeds: [i32; Deed::COUNT],
    pub last_made: u8,
}

/// One thing that a text says, in force for some card.
#[derive(Clone, Copy)]
pub enum Rule<'a> {
    Grant { things: &'a Things, condition: &'a Option<Condition>, grant: &'a Grant },
    Script(&'a Script),
}

#[derive(Clone, Copy)]
pub struct InForce<'a> {
    pub rule: Rule<'a>,
    pub context: Context,
    pub giver: Object,
    pub line: u8,
    /// Whether each sentence is a line of its own.
    pub is_printed: bool,
    pub mark: Option<usize>,
}

impl Rule<'_> {
    pub fn identity(&self) -> usize {
        match *self {
            Rule::Grant { grant, .. } => std::ptr::from_ref(grant).addr(),
            Rule::Script(script) => std::ptr::from_ref(script).addr(),
        }
    }
}

#[derive(Clone)]
pub enum Note<'a> {
    Bonus(Stat, i16),
    Base(Stat, i16),
    Counters(CounterId, i16),
    Rule { rule: Rule<'a>, line: u8, this: Object, is_once: bool, absorbed: i16 },
    Spent(Power),
    Attached(Object),
}

#[derive(Clone)]
pub struct Mark<'a> {
    pub on: Object,
    pub turns: [u16; 2],
    pub note: Note<'a>,
}

pub const ALWAYS: [u16; 2] = [0, u16::MAX];

/// A piece as it was when it left play.
pub struct Memory {
    pub stats: [i16; 4],
    pub damage: i16,
    pub counters: Vec<(CounterId, i16)>,
}

#[derive(Clone)]
pub enum Job<'a> {
    Script { script: &'a Script, line: u8, is_printed: bool },
    HouseRule(&'a [Effect]),
    Strike,
}

#[derive(Clone)]
pub struct Task<'a> {
    pub job: Job<'a>,
    pub context: Context,
    pub giver: Object,
    pub order: [u8; 2],
    pub depth: u8,
}

/// What the first task has done so far.
#[derive(Default)]
pub struct Progress {
    pub picks: Vec<(PickId, Object)>,
    pub aim: Option<PickId>,
    pub did: bool,
    pub rolled: i16,
    pub result: i16,
    pub line: u8,
    pub is_unsaid: bool,
}

/// What both interpreters must show at each decision: energy, material, and each alien's numbers.
pub type Table = Vec<[i32; 5]>;

pub struct World<'a> {
    pub game: &'a Biomes,
    pub players: [Player; 2],
    pub marks: Vec<Mark<'a>>,
    /// The limited rules that have been used: by or on which card, how much, and until which turn.
    pub uses: Vec<(usize, Object, i16, u16)>,
    pub departed: Vec<(Object, Memory)>,
    /// As last worked out: each active piece's keywords, and those that it has lost.
    pub powers: Vec<(Object, Keyword)>,
    pub lost: Vec<(Object, Keyword)>,
    pub waiting: Vec<Task<'a>>,
    pub progress: Progress,
    pub blows: Vec<[Object; 2]>,
    pub event: Option<u8>,
    pub turn: u16,
    pub actions: u16,
    pub depth: u8,
    pub added: i16,
    pub prevented: i16,
    pub is_counting_down: bool,
    pub outcome: Option<Outcome>,
    pub dice: Dice,
    pub events: Vec<Event>,
    pub decide: Decide<'a>,
}

/// Gets the seat, its legal actions, the table and all events so far.
pub type Decide<'a> = &'a mut dyn FnMut(usize, &[Action], Table, &[Event]) -> Action;

impl<'a> World<'a> {
    pub fn rules(&self) -> &'a Rules {
        &self.game.rules
    }

    pub fn active(&self) -> usize {
        usize::from(self.turn + 1) % 2
    }

    pub fn face(&self, card: Object) -> Option<usize> {
        self.players[card.side()].faces.get(&card.slot).copied()
    }

    pub fn card(&self, card: Object) -> Option<&'a Definition> {
        Some(&self.game.catalogue.definitions[self.face(card)?])
    }

    pub fn is_made(&self, card: Object) -> bool {
        card.is_card() && card.slot >= self.players[card.side()].listed
    }

    pub fn name(&self, card: Object) -> CardName {
        CardName(
            self.face(card)
                .filter(|_| self.is_made(card))
                .map_or(card.slot.into(), |face| CardName::FIRST_MADE + face as u16),
        )
    }

    /// The first slot of its deck that holds such a card.
    pub fn id(&self, card: Object) -> u8 {
        let faces = &self.players[card.side()].faces;
        if self.is_made(card) {
            253
        } else {
            faces.iter().find(|(_, face)| Some(**face) == self.face(card)).map_or(0, |(slot, _)| *slot)
        }
    }

    pub fn stack(&self, spot: Spot) -> &Stack {
        &self.players[spot.side()].stacks[usize::from(spot.place())]
    }

    pub fn stack_mut(&mut self, spot: Spot) -> &mut Stack {
        &mut self.players[spot.side()].stacks[usize::from(spot.place())]
    }

    pub fn piece(&self, piece: Piece, spot: Spot) -> Option<Object> {
        let stack = Some(spot).filter(|&spot| spot != Spot::NONE).map(|spot| self.stack(spot))?;
        if piece == Piece::Alien { &stack.forms } else { &stack.biomes }
            .last()
            .map(|&slot| Object::on_table(spot, slot))
    }

    pub fn pieces(&self, piece: Piece) -> Vec<Object> {
        (0..32).filter_map(|spot| self.piece(piece, Spot(spot))).collect()
    }

    /// From the top down.
    pub fn layers(&self, spot: Spot) -> impl Iterator<Item = Object> {
        self.stack(spot).biomes.iter().rev().map(move |&slot| Object::on_table(spot, slot))
    }

    pub fn biomes(&self, spot: Spot) -> Vec<Object> {
        self.layers(spot).collect()
    }

    pub fn active_piece(&self, card: Object) -> Option<Piece> {
        [Piece::Alien, Piece::Biome].into_iter().find(|&piece| self.piece(piece, card.spot) == Some(card))
    }

    pub fn is_buried(&self, card: Object) -> bool {
        card.at == Location::Table && self.layers(card.spot).skip(1).any(|buried| buried.slot == card.slot)
    }

    pub fn is_present(&self, object: Object) -> bool {
        match object.at {
            Location::Table => self.active_piece(object).is_some() || self.is_buried(object),
            Location::Pile(pile) => self.players[object.side()].piles[pile as usize].contains(&object.slot),
            Location::Resolving => self.event == Some(object.slot) && self.active() == object.side(),
            Location::Player => true,
            Location::Gone => false,
        }
    }

    pub fn resources(&self, spot: Spot) -> i16 {
        let printed: i16 = self.layers(spot).filter_map(|biome| self.card(biome)).map(|biome| biome.resources).sum();
        printed.saturating_add(self.stack(spot).bonus)
    }

    pub fn top_resources(&self, spot: Spot) -> i16 {
        let (stack, top) = (self.stack(spot), self.piece(Piece::Biome, spot).and_then(|top| self.card(top)));
        top.map_or(0, |top| top.resources).saturating_add(stack.bonus.saturating_sub(stack.buried_bonus)).max(0)
    }

    pub fn toughness(&self, spot: Spot) -> i16 {
        if self.rules().whole_stack_is_tough { self.resources(spot) } else { self.top_resources(spot) }
    }

    pub fn tell(&mut self, about: Object, what: What) {
        self.events.push(Event { seat: Seat::new(about.side()), card: self.name(about), what });
    }

    pub fn give_up(&mut self, overflow: Overflow) {
        if self.outcome.is_none() {
            self.tell(Object::player(self.active()), What::GaveUp(overflow));
            self.outcome = Some(Outcome::UNFINISHED);
        }
    }

    pub fn notes_on(&self, card: Object) -> Vec<Note<'a>> {
        let counts = |mark: &&Mark| mark.on.is_still(card) && (mark.turns[0]..=mark.turns[1]).contains(&self.turn);
        self.marks.iter().filter(counts).map(|mark| mark.note.clone()).collect()
    }

    /// `None` if the turn has had too many.
    pub fn ask(&mut self, side: usize, legal: &[Action]) -> Option<Action> {
        let totals = self.players.iter().map(|player| [player.energy, player.material, 0, 0, 0]);
        let aliens = self.pieces(Piece::Alien).into_iter().map(|alien| {
            let Alien { attack, health, damage, consumption, .. } = self.stack(alien.spot).alien;
            [attack, health, damage, consumption, self.toughness(alien.spot)].map(i32::from)
        });
        let table = totals.chain(aliens).collect();
        let action = (self.decide)(side, legal, table, &self.events);
        self.actions += 1;
        if self.actions > crate::games::biomes::rules::MAX_ACTIONS_IN_A_TURN {
            self.give_up(Overflow::Actions);
        }
        Some(action).filter(|_| self.outcome.is_none())
    }

    /// Whatever refers to a card goes on referring to it as it is now.
    pub fn follow(&mut self, from: Object, to: Object) {
        let tasks = self.waiting.iter_mut().flat_map(|Task { context, giver, .. }| {
            [&mut context.this, &mut context.cause, &mut context.other, &mut context.kept, giver]
        });
        let marks = self
            .marks
            .iter_mut()
            .flat_map(|Mark { on, note, .. }| {
                [Some(on), if let Note::Rule { this, .. } = note { Some(this) } else { None }]
            })
            .flatten();
        let picks = self.progress.picks.iter_mut().map(|(_, object)| object);
        tasks.chain(marks).chain(picks).filter(|object| object.is_still(from)).for_each(|object| *object = to);
    }

    /// The same for the text that is running, which can find a card that it has itself moved.
    pub fn keep_track(&mut self, from: Object, to: Object) {
        let Some(Task { context, .. }) = self.waiting.first_mut() else { return };
        let named = [&mut context.this, &mut context.cause, &mut context.other, &mut context.kept];
        let picks = self.progress.picks.iter_mut().map(|(_, object)| object);
        named.into_iter().chain(picks).filter(|object| object.is_still(from)).for_each(|object| *object = to);
    }
}
