//! Information-set Monte Carlo tree search: one tree, and a new state sampled from the view for each iteration.

use super::greedy::share;
use super::guide::{Evaluator, Guide, Line};
use super::mcts_settings::MctsSettings;
use super::tree::Tree;
use crate::engine::{BotError, BotRng, CancelToken, Evaluate, Game, MAX_SEATS, Policy, Seat, Status};

/// How many values of √ln n and 1/√n are kept in tables.
const TABULATED: usize = 4096;

/// The search bot. Each edge of its tree is credited with the payoff of the seat that takes it.
pub struct Mcts<G: Game> {
    settings: MctsSettings,
    guide: Option<Box<dyn Guide<G>>>,
    tree: Tree<G::Action>,
    /// The edges of this iteration.
    path: Vec<usize>,
    legal: Vec<G::Action>,
    /// The offsets of the legal actions among a node's edges.
    offsets: Vec<u32>,
    priors: Vec<f32>,
    /// For each n: √ln n and 1/√n.
    roots: Vec<[f32; 2]>,
    simulations: u64,
    cancel: CancelToken,
}

fn roots_of(count: u32) -> [f32; 2] {
    let count = count.max(1) as f32;
    [libm::logf(count).sqrt(), 1.0 / count.sqrt()]
}

impl<G: Game> Mcts<G> {
    /// A search for any game: UCB1 over availability counts, and random rollouts to the end.
    pub fn new(settings: MctsSettings) -> Self {
        let roots = (0..=settings.iterations.min(TABULATED as u32)).map(roots_of).collect();
        let (path, legal, offsets, priors) =
            (Vec::with_capacity(256), Vec::with_capacity(1024), Vec::with_capacity(1024), Vec::with_capacity(1024));
        Self {
            settings,
            guide: None,
            tree: Tree::new(),
            path,
            legal,
            offsets,
            priors,
            roots,
            simulations: 0,
            cancel: CancelToken::default(),
        }
    }

    /// A search that also uses the game's evaluation, for priors, rollouts and the depth cut-off.
    pub fn guided(settings: MctsSettings, weights: G::Weights) -> Self
    where
        G: Evaluate + 'static,
    {
        Self { guide: Some(Box::new(Evaluator::<G>::new(settings, weights))), ..Self::new(settings) }
    }

    fn iterate(&mut self, game: &G, view: &G::View<'_>, rng: &mut BotRng) {
        let before = rng.position();
        let mut state = game.sample(view, rng);
        // Until chance has had a say, a node has the same state in every iteration.
        let mut is_certain = rng.position() == before;
        let Status::Decide(searcher) = game.status(&state) else { return };
        let mut line = Line::new(searcher);
        let mut edge = Tree::<G::Action>::ROOT;
        self.path.clear();
        while let Status::Decide(seat) = game.status(&state) {
            edge = self.select(game, &state, (edge, is_certain), seat, rng);
            self.path.push(edge);
            let before = is_certain.then(|| rng.position());
            match (&self.guide, self.tree.edges[edge].action) {
                (Some(guide), action) => guide.advance(game, &mut state, action, &mut line, rng),
                (None, action) => game.apply(&mut state, action, rng, &mut ()),
            }
            is_certain = before.is_some_and(|before| before == rng.position());
            if self.tree.edges[edge].visits == 0 {
                break;
            }
        }
        let prospects = self.guide.as_mut().and_then(|guide| guide.roll_out(game, &mut state, &mut line, rng));
        let payoffs = prospects.unwrap_or_else(|| self.play_out(game, &mut state, rng));
        for &edge in &self.path {
            let edge = &mut self.tree.edges[edge];
            edge.visits += 1;
            edge.total += payoffs[edge.seat.index()] - line.luck[edge.seat.index()];
        }
    }

    /// Plays at random to the end. An unfinished game is a loss for everyone.
    #[inline]
    fn play_out(&mut self, game: &G, state: &mut G::State, rng: &mut BotRng) -> [f32; MAX_SEATS] {
        loop {
            match game.status(state) {
                Status::Over(outcome) if outcome.ending().is_none() => return [0.0; MAX_SEATS],
                Status::Over(outcome) => {
                    return std::array::from_fn(|seat| share(game, outcome.payoff(Seat::new(seat))));
                }
                Status::Decide(_) => {
                    let action = game.random_action(state, rng, &mut self.legal);
                    game.apply(state, action, rng, &mut ());
                }
            }
        }
    }

    /// The edge to follow out of `parent`, among those that are legal in this state.
    #[inline]
    fn select(
        &mut self,
        game: &G,
        state: &G::State,
        (parent, is_certain): (usize, bool),
        seat: Seat,
        rng: &mut BotRng,
    ) -> usize {
        let known = self.tree.children(parent).len() as u32;
        let first_new = if is_certain && known > 0 {
            self.offsets.clear();
            self.offsets.extend(0..known);
            None
        } else {
            self.legal.clear();
            game.actions(state, &mut self.legal);
            self.tree.find_or_add(parent, seat, &self.legal, &mut self.offsets)
        };
        let first = self.tree.children(parent).start;
        let Some(guide) = self.guide.as_mut().filter(|_| self.settings.temperature > 0.0) else {
            return first + self.by_confidence_bound(first, rng);
        };
        if let Some(first_new) = first_new.filter(|_| self.legal.len() > 1) {
            guide.priors(game, state, &self.legal, rng, &mut self.priors);
            for (&offset, &prior) in self.offsets.iter().zip(&self.priors).filter(|(offset, _)| **offset >= first_new) {
                self.tree.edges[first + offset as usize].prior = prior;
            }
        }
        first + self.by_prior(first)
    }

    /// UCB1, with how often an action was available in place of its parent's visits. Untried actions go first.
    #[inline]
    fn by_confidence_bound(&mut self, first: usize, rng: &mut BotRng) -> usize {
        let roots = |count: u32| self.roots.get(count as usize).copied().unwrap_or_else(|| roots_of(count));
        let (mut best, mut top, mut untried) = (0, f32::NEG_INFINITY, 0);
        for &offset in &self.offsets {
            let edge = &mut self.tree.edges[first + offset as usize];
            edge.available += 1;
            untried += usize::from(edge.visits == 0);
            let inverse_root = roots(edge.visits)[1];
            let bound =
                (edge.total * inverse_root + self.settings.exploration * roots(edge.available)[0]) * inverse_root;
            (best, top) = if bound > top { (offset, bound) } else { (best, top) };
        }
        if untried > 0 {
            let mut untried_offsets =
                self.offsets.iter().filter(|&&offset| self.tree.edges[first + offset as usize].visits == 0);
            best = untried_offsets.nth(rng.pick(untried)).map_or(best, |offset| *offset);
        }
        best as usize
    }

    /// PUCT over availability counts. An untried action is assumed to be as good as the mean of the tried ones.
    #[inline]
    fn by_prior(&mut self, first: usize) -> usize {
        let (mut priors, mut total, mut visits) = (0.0, 0.0, 0);
        for &offset in &self.offsets {
            let edge = &mut self.tree.edges[first + offset as usize];
            edge.available += 1;
            (priors, total, visits) = (priors + edge.prior, total + edge.total, visits + edge.visits);
        }
        let (mean, weight) = (total / visits.max(1) as f32, self.settings.exploration / priors);
        let (mut best, mut top) = (self.offsets[0], f32::NEG_INFINITY);
        for &offset in &self.offsets {
            let edge = &self.tree.edges[first + offset as usize];
            let bound =
                (mean + edge.total + weight * edge.prior * (edge.available as f32).sqrt()) / (1 + edge.visits) as f32;
            (best, top) = if bound > top { (offset, bound) } else { (best, top) };
        }
        best as usize
    }
}

impl<G: Game> Policy<G> for Mcts<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        if let [forced] = legal {
            return Ok(*forced);
        }
        self.tree.reset(legal[0]);
        self.simulations += u64::from(self.settings.iterations);
        for _ in 0..self.settings.iterations {
            self.cancel.check().map_err(BotError::new)?;
            self.iterate(game, view, rng);
        }
        let root = &self.tree.edges[self.tree.children(Tree::<G::Action>::ROOT)];
        let most_visited = root.iter().max_by(|a, b| a.visits.cmp(&b.visits).then(a.total.total_cmp(&b.total)));
        // The caller's own copy, since equal actions may carry details that are not compared.
        Ok(most_visited
            .and_then(|edge| legal.iter().find(|action| **action == edge.action))
            .copied()
            .unwrap_or(legal[0]))
    }

    fn stop_on(&mut self, cancel: &CancelToken) {
        self.cancel = cancel.clone();
    }

    fn simulations(&self) -> u64 {
        self.simulations
    }
}
