//! The game itself, behind a plain interface.

use std::sync::Arc;

use serde_json::Value;

use super::history::{Deed, Done, History, Move, deciding};
use super::position::{Position, Standing};
use super::preview::{Attempt, Preview, preview};
use crate::engine::{Seat, Seating};
use crate::games::{CardFace, CheckedSet, Edit, GameCard, GameDeck, LabGame, MatchSetup, Offer, Prompt, Tool};
use crate::input::names::{and_list, suggestion};
use crate::sim::episode::{Details, Episode};
use crate::sim::lead::Lead;
use crate::sim::replay::{Replay, Step};
use crate::sim::replay_writer::{StepWriter, card_faces, heading, player_names};

/// A game is played again from its start at each undo, so it has an end.
const MOST_MOVES: usize = 20_000;

/// All that a game depends on but its moves.
#[derive(Clone)]
pub(crate) struct Opening {
    pub id: String,
    pub set: CheckedSet,
    /// With a deck for each seat.
    pub setup: MatchSetup,
    pub seed: u64,
}

/// [`open_live`] for one game.
pub(crate) type Opener = fn(Opening, &[Move]) -> Result<Box<dyn LiveGame>, String>;

/// A `viewer` of `None` sees everything. What is about the next decision is for the deciding seat alone.
pub(crate) trait LiveGame {
    fn moves(&self) -> &[Move];
    fn deciding(&self) -> Option<usize>;
    /// If it fails, the game is as it was.
    fn play(&mut self, next: Move) -> Result<(), String>;
    fn listed(&self, index: usize) -> Option<Deed>;
    /// Step 0 is the set-up.
    fn step(&self, viewer: Option<usize>, step: usize, has_picture: bool) -> Step;
    fn has_own_picture(&self) -> bool;
    fn has_secrets(&self) -> bool;
    /// With an offer for each legal action.
    fn prompt(&self) -> Option<(Prompt, Vec<Offer>)>;
    fn preview(&self, deed: &Deed) -> Result<Preview, String>;
    fn fit(&self, wish: &Value) -> Option<Value>;
    fn tools(&self, seat: usize) -> Vec<Tool>;
    /// Without its steps, or the names of its bots.
    fn heading(&self) -> Replay;
    fn steps(&self) -> &[Step];
    fn position(&self) -> Box<dyn Position>;
}

/// Plays as many of the moves as are legal.
pub(crate) fn open_live<G: LabGame>(opening: Opening, moves: &[Move]) -> Result<Box<dyn LiveGame>, String> {
    Ok(Box::new(Live::<G>::open(opening, moves)?))
}

struct Live<G: LabGame> {
    opening: Opening,
    history: History<G>,
    episode: Episode<G>,
    writer: StepWriter<G>,
    /// After each step.
    states: Vec<G::State>,
    faces: Vec<CardFace>,
}

impl<G: LabGame> Live<G> {
    fn open(opening: Opening, moves: &[Move]) -> Result<Self, String> {
        let Opening { set, setup, seed, .. } = &opening;
        let card_of = |edit: &Edit| set.card(edit.card.as_ref()?).filter(|_| edit.seat < setup.decks.len());
        let with_card = |edit: &Edit| Some((edit.clone(), GameCard::of(card_of(edit)?)));
        let edits: Vec<_> = moves.iter().filter_map(Move::card_edit).map_while(with_card).collect();
        let decks = setup.decks.iter().map(|deck| GameDeck::of(deck)).collect();
        let game = Arc::new(G::compile_for_edits(setup.options.of::<G>(), decks, &setup.types, &edits)?);

        let players = player_names(setup, Seating::default(), game.seats());
        let faces = card_faces(&*game, setup, edits.into_iter().map(|(_, card)| card));
        let mut writer = StepWriter::new(players.clone(), Lead::new(&*game, setup.options.is_cooperative));
        let history = History { game, seed: *seed, players, moves: Vec::new() };
        let episode = history.start();
        writer.write(&episode, None, Details::new());
        let mut live = Self { states: vec![episode.state().clone()], opening, history, episode, writer, faces };
        _ = moves.iter().try_for_each(|next| live.add(next.clone()));
        Ok(live)
    }

    /// Whether the edit is of a tool that is on offer, and has what that takes.
    fn check(&self, edit: &Edit) -> Result<(), String> {
        let mut tools = self.tools(edit.seat).into_iter();
        let tool = tools.find(|tool| tool.id == edit.tool).ok_or("That cannot be changed just now.")?;
        if let Some(range) = tool.number.map(|dial| dial.range).filter(|range| !range.contains(&edit.number)) {
            return Err(format!("It must be from {} to {}.", range.start(), range.end()));
        } else if tool.kinds.is_empty() && edit.card.is_none() {
            return Ok(());
        }
        let (set, name) = (&self.opening.set, edit.card.as_deref().unwrap_or_default());
        let help = || suggestion(name, set.card_names()).map(|help| format!(": {help}")).unwrap_or_default();
        match set.card(name).ok_or_else(|| format!("The set has no card `{name}`{}", help()))? {
            card if tool.kinds.contains(&card.kind()) => Ok(()),
            card => Err(format!(
                "{} is of the kind {}. Only these go there: {}.",
                card.name,
                card.kind(),
                and_list(&tool.kinds)
            )),
        }
    }

    fn add(&mut self, next: Move) -> Result<(), String> {
        let (seat, mut details) = (deciding(&self.episode)?, Details::new());
        if let Deed::Edit(edit) = &next.deed {
            self.check(edit)?;
        }
        let done =
            self.history.carry_out(&mut self.episode, (self.history.moves.len(), &next.deed), Some(&mut details))?;
        let step = self.writer.write(
            &self.episode,
            if let Done::Listed(action) = done { Some(action) } else { None },
            details,
        );
        match (&next.deed, done) {
            (_, Done::Edited(words)) => step.begin_with(format!("Sandbox: {words}.")),
            (Deed::Listed { action, .. } | Deed::Free(action), _) => {
                (step.seat, step.action) = (Some(seat.index()), action.clone());
            }
            (Deed::Edit(_), _) => {}
        }
        self.states.push(self.episode.state().clone());
        self.history.moves.push(next);
        Ok(())
    }

    fn view(&self) -> Option<G::View<'_>> {
        Some(self.episode.view(deciding(&self.episode).ok()?))
    }

    fn picture_for(&self, seat: usize, state: &G::State) -> Value {
        let (game, view) = (self.episode.game(), self.episode.game().view(state, Seat::new(seat)));
        game.picture_for(&view).unwrap_or_else(|| game.view_json(&view))
    }
}

impl<G: LabGame> LiveGame for Live<G> {
    fn moves(&self) -> &[Move] {
        &self.history.moves
    }

    fn deciding(&self) -> Option<usize> {
        deciding(&self.episode).ok().map(Seat::index)
    }

    fn play(&mut self, next: Move) -> Result<(), String> {
        if self.moves().len() >= MOST_MOVES {
            return Err(format!("A game can have at most {MOST_MOVES} moves."));
        }
        let Some(edit) = next.card_edit() else { return self.add(next) };
        self.check(edit)?;
        let moves = [self.moves(), &[next]].concat();
        let live = Self::open(self.opening.clone(), &moves)?;
        if live.moves().len() < moves.len() {
            return Err("The game cannot take that card now.".into());
        }
        *self = live;
        Ok(())
    }

    fn listed(&self, index: usize) -> Option<Deed> {
        let action = *self.episode.legal_actions().get(index)?;
        Some(Deed::Listed { index, action: self.episode.game().action_json(&self.view()?, action) })
    }

    fn step(&self, viewer: Option<usize>, index: usize, has_picture: bool) -> Step {
        let (whole, state) = (&self.writer.steps[index], &self.states[index]);
        let mut step = Step { seat: whole.seat, turn: whole.turn, ..Step::empty() };
        let Some(viewer) = viewer else {
            let (action, state) = (whole.action.clone(), if has_picture { whole.state.clone() } else { Value::Null });
            return Step { action, state, events: whole.events.clone(), remarks: whole.remarks.clone(), ..step };
        };
        let (game, moments) = (self.episode.game(), &self.writer.moments);
        let first = moments.partition_point(|moment| moment.step < index);
        let told = (first..moments.partition_point(|moment| moment.step <= index)).filter_map(|at| {
            game.narrate_to(Seat::new(viewer), state, &moments[at], &moments[..at], &self.history.players)
        });
        (step.events, step.remarks) = told.unzip();
        let is_end_of_turn = moments
            .get(first)
            .is_some_and(|it| it.step == index && it.action.is_some() && it.action == game.end_of_turn());
        if whole.seat == Some(viewer) || is_end_of_turn {
            step.action = whole.action.clone();
        }
        Step { state: if has_picture { self.picture_for(viewer, state) } else { Value::Null }, ..step }
    }

    fn has_own_picture(&self) -> bool {
        self.episode.game().picture_for(&self.episode.view(Seat::new(0))).is_some()
    }

    fn has_secrets(&self) -> bool {
        let picture = |seat: usize| self.picture_for(seat, self.episode.state());
        (1..self.history.players.len()).any(|seat| picture(seat) != picture(0))
    }

    fn prompt(&self) -> Option<(Prompt, Vec<Offer>)> {
        let (game, view, players) = (self.episode.game(), self.view()?, &self.history.players);
        let offers = self.episode.legal_actions().iter().map(|&action| game.offer(&view, action, players));
        Some((game.prompt(&view, players), offers.collect()))
    }

    fn preview(&self, deed: &Deed) -> Result<Preview, String> {
        let seat = deciding(&self.episode)?;
        preview(
            self.episode.game(),
            (&self.episode.view(seat), seat),
            Attempt::of(&self.episode, deed)?,
            &self.history.players,
        )
    }

    fn fit(&self, wish: &Value) -> Option<Value> {
        self.episode.game().fit_free_move(&self.view()?, wish)
    }

    fn tools(&self, seat: usize) -> Vec<Tool> {
        let is_open = seat < self.history.players.len() && self.deciding().is_some();
        if is_open { self.episode.game().tools(self.episode.state(), Seat::new(seat)) } else { Vec::new() }
    }

    fn heading(&self) -> Replay {
        let Opening { id, setup, .. } = &self.opening;
        Replay { cards: self.faces.clone(), ..heading(&self.episode, setup, id.clone(), self.history.players.clone()) }
    }

    fn steps(&self) -> &[Step] {
        &self.writer.steps
    }

    fn position(&self) -> Box<dyn Position> {
        let Opening { id, setup, .. } = &self.opening;
        Box::new(Standing { history: self.history.clone(), id: id.clone(), setup: setup.clone() })
    }
}
