//! Views and actions as numbers. `docs/python.md` says what each means.

use crate::games::bits::Bits;
use crate::games::lab_game::{Encoder, Layout, UNNUMBERED, put_row, short};
use crate::games::skirmish::cards::{CARDS, Goal, MAX_ABILITIES, MAX_TERRAIN_OF_A_BASE, Terrain};
use crate::games::skirmish::geometry::{MILLIMETRE, Point, Vector};
use crate::games::skirmish::rules::{CORNERS, MOST_NOOKS, MOST_SITES, SIDES, Skirmish, View, WAYS};
use crate::games::skirmish::state::{Action, Aim, Holder, SQUAD, TEAM, seat_of};

const SHIFTS: usize = 8;
const GAME: [&str; 9] =
    ["turn", "seat", "is_active", "phase", "resolving", "walls_left", "covers_left", "hazards_left", "flags_left"];
const PLAYER: [&str; 11] = [
    "playing",
    "x",
    "y",
    "goal",
    "goal_count",
    "goal_distance",
    "turns",
    "knock_outs",
    "redeployments",
    "turns_holding_centre",
    "cards_that_won",
];
const FIGURE: [&str; 7] = ["on_table", "x", "y", "combat", "roll", "diameter", "in_fight"];
const PIECE: [&str; 4] = ["kind", "seat", "x", "y"];
const CARD: [&str; 4] = ["used", "tally_1", "tally_2", "tally_3"];

/// The blocks of actions, in order.
#[derive(Clone, Copy)]
enum Kind {
    Pass,
    Place,
    Deploy,
    Step,
    Engage,
    EngageTwo,
    Stalk,
    Skirt,
    Base,
    Corner,
    Centre,
    Terrain,
    March,
    Gang,
    Fight,
    Use,
    Accept,
    Choose,
    Shift,
}

/// Where each block of an observation starts.
struct Parts {
    game: usize,
    players: usize,
    figures: usize,
    terrain: usize,
    cards: usize,
}

pub(crate) struct SkirmishEncoder {
    actions: Layout,
    observation: Layout,
    parts: Parts,
}

/// Its number, how many it takes, and within how many cards.
fn goal_row(goal: Goal) -> [u16; 3] {
    match goal {
        Goal::Nothing => [0, 0, 0],
        Goal::KnockOut(count) => [1, count, 0],
        Goal::Reach { figures, cards } => [2, figures, cards],
        Goal::Hold { turns, cards } => [3, turns, cards],
        Goal::Flags => [4, 0, 0],
        Goal::WinWithEach => [5, 0, 0],
        Goal::Redeploy(count) => [6, count, 0],
        Goal::Survive(turns) => [7, turns, 0],
        Goal::Text => [8, 0, 0],
    }
}

impl View<'_> {
    /// How many seats after the viewer's.
    fn counted_seat(&self, seat: usize) -> usize {
        let me = self.seat.index();
        if seat >= me { seat - me } else { seat + self.game.rules.players - me }
    }

    fn counted_figure(&self, figure: u8) -> usize {
        self.counted_seat(seat_of(figure)) * TEAM + usize::from(figure) % TEAM
    }

    /// In millimetres from the viewer's base, with y towards the centre of the table.
    fn coordinates(&self, point: Point) -> [i16; 2] {
        let Vector(x, y) = self.game.rules.homes[self.seat.index()].base.offset_of(point);
        [x, y].map(|length| (length / f64::from(MILLIMETRE)).round() as i16)
    }
}

impl SkirmishEncoder {
    pub fn new(game: &Skirmish) -> Self {
        let (players, homes) = (game.rules.players, &game.rules.homes);
        let (enemies, pieces) = ((players - 1) * TEAM, players * MAX_TERRAIN_OF_A_BASE as usize);
        let sites = homes.iter().map(|home| home.lattice.len()).max().unwrap_or(0) + MOST_NOOKS;
        let blocks: [(_, &[usize]); Kind::Shift as usize + 1] = [
            ("pass", &[]),
            ("place", &[Terrain::ALL.len(), sites]),
            ("deploy", &[CARDS, MOST_SITES]),
            ("step", &[TEAM, homes[0].steps.len(), 2]),
            ("engage", &[TEAM, enemies, SIDES.into()]),
            ("engage_two", &[TEAM, enemies * (enemies - 1) / 2]),
            ("stalk", &[TEAM, enemies]),
            ("skirt", &[TEAM, enemies, 2]),
            ("base", &[TEAM, players]),
            ("corner", &[TEAM, players, CORNERS.len()]),
            ("centre", &[TEAM]),
            ("terrain", &[TEAM, pieces]),
            ("march", &[CARDS, WAYS.into()]),
            ("gang", &[CARDS, enemies]),
            ("fight", &[TEAM, enemies]),
            ("use", &[CARDS + 1, SQUAD, MAX_ABILITIES]),
            ("accept", &[]),
            ("choose", &[players * TEAM]),
            ("shift", &[pieces, SHIFTS]),
        ];
        let (mut actions, mut observation) = (Layout::default(), Layout::default());
        blocks.into_iter().for_each(|(name, shape)| _ = actions.add(name, shape));
        let parts = Parts {
            game: observation.add_rows("game", &[], &GAME),
            players: observation.add_rows("players", &[players], &PLAYER),
            figures: observation.add_rows("figures", &[players, TEAM], &FIGURE),
            terrain: observation.add_rows("terrain", &[pieces], &PIECE),
            cards: observation.add_rows("cards", &[players, CARDS + 1], &CARD),
        };
        Self { actions, observation, parts }
    }

    #[inline(always)]
    fn at<const N: usize>(&self, kind: Kind, indices: [usize; N]) -> Option<usize> {
        let block = &self.actions.blocks[kind as usize];
        let within = |place: usize, (index, &size): (usize, &usize)| (index < size).then_some(place * size + index);
        Some(block.start + indices.into_iter().zip(&block.shape).try_fold(0, within)?)
    }

    fn number_of(&self, view: &View, action: Action) -> Option<usize> {
        let enemy = |figure: u8| view.counted_figure(figure).checked_sub(TEAM);
        let (number, seat) = (usize::from, |seat: u8| view.counted_seat(seat.into()));
        match action {
            Action::Pass => self.at(Kind::Pass, []),
            Action::Place { terrain, site } => self.at(Kind::Place, [terrain as usize, number(site)]),
            Action::Deploy { card, site } | Action::Redeploy { card, site } => {
                self.at(Kind::Deploy, [card, site].map(number))
            }
            Action::Move { figure, aim } => match (view.counted_figure(figure), aim) {
                (own, Aim::Step { direction, half }) => self.at(Kind::Step, [own, number(direction), half.into()]),
                (own, Aim::Engage { enemy: it, side }) => self.at(Kind::Engage, [own, enemy(it)?, number(side)]),
                (own, Aim::EngageTwo { enemies: [one, other] }) => {
                    let (earlier, later) = (enemy(one)?.min(enemy(other)?), enemy(one)?.max(enemy(other)?));
                    self.at(Kind::EngageTwo, [own, later * (later - 1) / 2 + earlier])
                }
                (own, Aim::Stalk { enemy: it }) => self.at(Kind::Stalk, [own, enemy(it)?]),
                (own, Aim::Skirt { enemy: it, leftwards }) => self.at(Kind::Skirt, [own, enemy(it)?, leftwards.into()]),
                (own, Aim::Base { seat: whose }) => self.at(Kind::Base, [own, seat(whose)]),
                (own, Aim::Corner { seat: whose, corner }) => self.at(Kind::Corner, [own, seat(whose), number(corner)]),
                (own, Aim::Centre) => self.at(Kind::Centre, [own]),
                (own, Aim::Terrain { piece }) => self.at(Kind::Terrain, [own, number(piece)]),
            },
            Action::March { card, way } => self.at(Kind::March, [card, way].map(number)),
            Action::Gang { card, enemy: it } => self.at(Kind::Gang, [number(card), enemy(it)?]),
            Action::Fight { figure, enemy: it } => self.at(Kind::Fight, [view.counted_figure(figure), enemy(it)?]),
            Action::Use { card, member, ability } => self.at(Kind::Use, [card, member, ability].map(number)),
            Action::Accept => self.at(Kind::Accept, []),
            Action::Choose { figure } => self.at(Kind::Choose, [view.counted_figure(figure)]),
            Action::Shift { piece, direction } => self.at(Kind::Shift, [piece, direction].map(number)),
        }
    }

    fn observe_player(&self, view: &View, seat: usize, out: &mut [i16]) {
        let (View { game, state, .. }, row) = (*view, view.counted_seat(seat));
        let (record, [x, y]) = (state.records[seat], view.coordinates(game.rules.homes[seat].base.centre));
        let [goal, count, distance] = goal_row(game.team(state, seat).goal).map(short);
        let [turns, knock_outs, returns, streak] =
            [record.turns, record.knock_outs, record.redeployments, record.streak].map(short);
        let (playing, winners) = ((state.playing >> seat & 1).into(), record.winners.into());
        let player: [_; PLAYER.len()] =
            [playing, x, y, goal, count, distance, turns, knock_outs, returns, streak, winners];
        put_row(out, self.parts.players, row, player);
        let Some(extras) = &state.extras else { return };
        for card in 0..=CARDS {
            let index = Holder { seat: seat as u8, card: card as u8 }.index();
            let ([first, second, third], used) = (extras.tallies[index], extras.used_in_game[index].into());
            put_row(out, self.parts.cards, row * (CARDS + 1) + card, [used, first, second, third]);
        }
    }
}

impl Encoder<Skirmish> for SkirmishEncoder {
    fn actions(&self) -> &Layout {
        &self.actions
    }

    fn observation(&self) -> &Layout {
        &self.observation
    }

    fn number(&self, view: &View, legal: &[Action], out: &mut Vec<i32>) {
        out.extend(legal.iter().map(|&action| self.number_of(view, action).map_or(UNNUMBERED, |number| number as i32)));
    }

    fn observe(&self, view: &View, _: &[Action], out: &mut [i16]) {
        out.fill(0);
        let (View { game, state, seat }, extras) = (*view, view.state.extras.as_ref());
        let holder = extras.and_then(|extras| extras.tasks.first()).map(|task| task.context.holder);
        let card = |holder: Holder| view.counted_seat(holder.seat.into()) * (CARDS + 1) + usize::from(holder.card);
        let (resolving, [walls, covers, hazards, flags]) =
            (holder.map_or(0, |holder| card(holder) as i16 + 1), state.unplaced.map(short));
        let (me, is_active) = (seat.index() as i16, (seat.index() == state.active()).into());
        let facts: [_; GAME.len()] =
            [short(state.turn), me, is_active, state.phase as i16, resolving, walls, covers, hazards, flags];
        put_row(out, self.parts.game, 0, facts);
        (0..game.rules.players).for_each(|seat| self.observe_player(view, seat, out));
        let fighting = extras.and_then(|extras| extras.bout).map(|bout| bout.figures);
        for figure in state.in_game.ones() {
            let (card, stands) = (game.card(state, figure), state.on_table >> figure & 1 == 1);
            let [x, y] = if stands { view.coordinates(state.disc(figure).centre) } else { [0; 2] };
            let combat = if stands { game.fighter(state, figure).combat } else { card.combat };
            let in_fight = fighting.is_some_and(|pair| pair.contains(&figure)).into();
            let row: [_; FIGURE.len()] =
                [stands.into(), x, y, combat, card.roll, short(2 * card.radius / MILLIMETRE), in_fight];
            put_row(out, self.parts.figures, view.counted_figure(figure), row);
        }
        for (row, piece) in state.terrain.iter().enumerate() {
            let ([x, y], owner) = (view.coordinates(piece.centre), view.counted_seat(piece.owner.into()) as i16);
            put_row(out, self.parts.terrain, row, [piece.kind as i16 + 1, owner, x, y]);
        }
    }
}
