//! Searches the rest of a turn for a line that wins, or for one that does not lose.

use super::falls::Falls;
use super::lookahead::imagine;
use crate::engine::{BotRng, Evaluate, Outcome, Seat, Status};

/// The positions that a search keeps, and the actions that it tries in all.
const MOST_NODES: usize = 160;
const MOST_WORK: u32 = 600;
/// A line that needs dice or draws counts only if it wins in so many more deals.
const CONFIRMATIONS: usize = 6;
/// A round in which no one does anything may still ask questions.
const MOST_IDLE_STEPS: usize = 24;

#[derive(Clone, Copy)]
struct Node<A> {
    /// The node that it came from, and how.
    step: Option<(usize, A)>,
    depth: u8,
    is_lucky: bool,
    /// How promising it is, until it has been searched.
    priority: Option<f32>,
    nearness: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Win,
    Survive,
}

/// Gets a line, and room for a list of actions.
type IsSure<'a, A> = &'a mut dyn FnMut(&[A], &mut Vec<A>) -> bool;

pub(super) struct TurnSearch<G: Evaluate> {
    nodes: Vec<Node<G::Action>>,
    /// By node, and one more that is being tried.
    states: Vec<G::State>,
    idle: Option<G::State>,
    actions: Vec<G::Action>,
    lines: [Vec<G::Action>; 2],
    work: u32,
    /// The work that had been done when the search last came nearer to its goal than ever, and how near.
    progress: (u32, f32),
}

fn has_won<G: Evaluate>(game: &G, outcome: Outcome, seat: Seat) -> bool {
    outcome.ending().is_some() && outcome.payoff(seat) == *game.payoffs().end()
}

fn has_lost<G: Evaluate>(game: &G, outcome: Outcome, seat: Seat) -> bool {
    outcome.ending().is_some() && outcome.payoff(seat) == *game.payoffs().start()
}

impl<G: Evaluate> TurnSearch<G> {
    pub fn new() -> Self {
        let (nodes, states) = (Vec::with_capacity(MOST_NODES), Vec::with_capacity(MOST_NODES + 1));
        let [actions, first, second] = [1024, 256, 256].map(Vec::with_capacity);
        Self { nodes, states, idle: None, actions, lines: [first, second], work: 0, progress: (0, 0.0) }
    }

    /// Starts a decision, all of whose searches share one allowance.
    #[inline]
    pub fn begin(&mut self) {
        self.work = 0;
    }

    /// The first action of a sure win within this turn. `state` is one of those that `view` allows.
    pub fn win(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        state: &G::State,
        weights: &G::Weights,
        rng: &mut BotRng,
    ) -> Option<G::Action> {
        let Status::Decide(seat) = game.status(state) else { return None };
        game.nearness_to_win(state, seat, weights)?;
        let seed = rng.pick(u32::MAX as usize) as u64;
        let mut is_sure = |line: &[G::Action], legal: &mut Vec<G::Action>| {
            (0..CONFIRMATIONS).all(|_| {
                let (mut state, mut falls) = (game.sample(view, rng), Falls::one(rng.pick(u32::MAX as usize) as u64));
                for &action in line {
                    if game.status(&state) != Status::Decide(seat) {
                        break;
                    }
                    legal.clear();
                    game.actions(&state, legal);
                    if legal.contains(&action) {
                        imagine(game, &mut state, action, &mut falls);
                    }
                }
                matches!(game.status(&state), Status::Over(outcome) if has_won(game, outcome, seat))
            })
        };
        self.search(game, state, (seat, Goal::Win), weights, seed, &mut is_sure)
    }

    /// Whether the seat need not lose before its next turn is under way, if the others do nothing.
    #[inline]
    pub fn can_survive(&mut self, game: &G, state: &G::State, seat: Seat, weights: &G::Weights, seed: u64) -> bool {
        !self.is_doomed_if_idle(game, state, seat, seed)
            || (game.status(state) == Status::Decide(seat) && self.way_out(game, state, seat, weights, seed).is_some())
    }

    /// The first action of a line after which the deciding seat is not doomed.
    pub fn way_out(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        weights: &G::Weights,
        seed: u64,
    ) -> Option<G::Action> {
        self.search(game, state, (seat, Goal::Survive), weights, seed, &mut |_, _| true)
    }

    /// Whether the seat loses, by no fault of the dice, if it ends its turn and the others end theirs.
    pub fn is_doomed_if_idle(&mut self, game: &G, state: &G::State, seat: Seat, seed: u64) -> bool {
        let Some(end_of_turn) = game.end_of_turn() else { return false };
        let (idle, mut falls, mut ended) = (self.idle.get_or_insert_with(|| state.clone()), Falls::one(seed), 0);
        idle.clone_from(state);
        for _ in 0..MOST_IDLE_STEPS {
            let action = match game.status(idle) {
                Status::Over(outcome) => return has_lost(game, outcome, seat) && !falls.has_rolled,
                Status::Decide(_) if game.is_follow_up(idle) => {
                    self.lines[1].clear();
                    game.actions(idle, &mut self.lines[1]);
                    self.lines[1].last().copied().unwrap_or(end_of_turn)
                }
                Status::Decide(next) if next == seat && ended > 0 => return false,
                Status::Decide(_) => {
                    ended += 1;
                    end_of_turn
                }
            };
            imagine(game, idle, action, &mut falls);
        }
        false
    }

    /// Best first. `is_sure` is asked of each line that reaches the goal with the help of chance.
    #[inline(never)]
    fn search(
        &mut self,
        game: &G,
        root: &G::State,
        (seat, goal): (Seat, Goal),
        weights: &G::Weights,
        seed: u64,
        is_sure: IsSure<G::Action>,
    ) -> Option<G::Action> {
        let (mut states, mut actions) = (std::mem::take(&mut self.states), std::mem::take(&mut self.actions));
        states.resize_with(states.len().max(1), || root.clone());
        states[0].clone_from(root);
        self.nodes.clear();
        self.progress = (self.work, f32::NEG_INFINITY);
        self.nodes.push(Node { step: None, depth: 0, is_lucky: false, priority: Some(0.0), nearness: 0.0 });
        let mut found = None;
        'search: while let Some(parent) = self.most_promising(game.patience()) {
            actions.clear();
            game.actions(&states[parent], &mut actions);
            if goal == Goal::Win {
                game.keep_means_to_win(&states[parent], &mut actions);
            }
            for &action in &actions {
                let (place, from) = (self.nodes.len(), self.nodes[parent]);
                states.resize_with(states.len().max(place + 1), || root.clone());
                let (kept, trial) = states.split_at_mut(place);
                let (trial, mut falls) = (&mut trial[0], Falls::one(seed + u64::from(from.depth)));
                trial.clone_from(&kept[parent]);
                imagine(game, trial, action, &mut falls);
                self.work += 1;
                let is_lucky = from.is_lucky || falls.was_used();
                let node = Node { step: Some((parent, action)), depth: from.depth + 1, is_lucky, ..from };
                let is_there = match (game.status(trial), goal) {
                    (Status::Over(outcome), Goal::Win) => has_won(game, outcome, seat),
                    (Status::Over(outcome), Goal::Survive) => !has_lost(game, outcome, seat),
                    (Status::Decide(_), Goal::Win) => false,
                    (Status::Decide(_), Goal::Survive) => !self.is_doomed_if_idle(game, trial, seat, seed),
                };
                if is_there {
                    self.trace(node);
                    let [line, scratch] = &mut self.lines;
                    if !is_lucky || is_sure(line, scratch) {
                        found = line.first().copied();
                        break 'search;
                    }
                } else if game.status(trial) == Status::Decide(seat) {
                    let nearness = match goal {
                        Goal::Win => game.nearness_to_win(trial, seat, weights),
                        Goal::Survive => Some(game.evaluate(trial, seat, weights)),
                    };
                    nearness.into_iter().for_each(|nearness| self.keep(Node { nearness, ..node }));
                }
            }
        }
        (self.states, self.actions) = (states, actions);
        found
    }

    /// Marks it as searched.
    fn most_promising(&mut self, patience: u32) -> Option<usize> {
        let open = self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.priority?)));
        let (best, _) = open.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        self.nodes[best].priority = None;
        (self.work < MOST_WORK.min(self.progress.0.saturating_add(patience))).then_some(best)
    }

    /// Unless the same actions in another order have come to the same.
    fn keep(&mut self, node: Node<G::Action>) {
        if node.nearness > self.progress.1 {
            self.progress = (self.work, node.nearness);
        }
        if self.nodes.len() == MOST_NODES {
            return;
        }
        let is_twin = |other: &Node<G::Action>| other.depth == node.depth && other.nearness == node.nearness;
        let is_known =
            node.depth > 1 && self.nodes.iter().any(|other| is_twin(other) && self.has_same_actions(*other, node));
        if !is_known {
            self.nodes.push(Node { priority: Some(node.nearness), ..node });
        }
    }

    /// From the last to the first.
    #[inline]
    fn actions_to(&self, node: Node<G::Action>) -> impl Iterator<Item = G::Action> {
        std::iter::successors(node.step, |&(parent, _)| self.nodes[parent].step).map(|(_, action)| action)
    }

    /// Of two nodes at one depth. Most pairs differ at the first action that is looked for.
    #[inline]
    fn has_same_actions(&self, one: Node<G::Action>, other: Node<G::Action>) -> bool {
        let count = |node, sought| self.actions_to(node).filter(|action| *action == sought).count();
        self.actions_to(other).all(|action| count(one, action) > 0)
            && self.actions_to(other).all(|action| count(one, action) == count(other, action))
    }

    /// Writes the actions that lead to a node into the first line.
    fn trace(&mut self, node: Node<G::Action>) {
        let mut line = std::mem::take(&mut self.lines[0]);
        line.clear();
        line.extend(self.actions_to(node));
        line.reverse();
        self.lines[0] = line;
    }
}
