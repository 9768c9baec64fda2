//! The search tree: nodes are what the searcher knows, and edges are actions that are legal in some sampled states.

use crate::engine::Seat;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<A> {
    pub action: A,
    /// Who takes it, and whose payoff `total` sums.
    pub seat: Seat,
    pub visits: u32,
    /// How often it was legal when its node was visited.
    pub available: u32,
    pub total: f32,
    /// Not yet scaled by the other actions' priors, since those differ between sampled states.
    pub prior: f32,
    /// The edges of the node that it leads to.
    first: u32,
    count: u32,
}

/// Every edge in one arena, which keeps its memory between decisions. Edge 0 leads to the root.
pub(super) struct Tree<A> {
    pub edges: Vec<Edge<A>>,
}

impl<A: Copy + Eq> Tree<A> {
    pub const ROOT: usize = 0;

    pub fn new() -> Self {
        Self { edges: Vec::new() }
    }

    pub fn reset(&mut self, any_action: A) {
        self.edges.clear();
        self.edges.push(Edge::new(any_action, Seat::default()));
    }

    pub fn children(&self, parent: usize) -> std::ops::Range<usize> {
        let Edge { first, count, .. } = self.edges[parent];
        first as usize..(first + count) as usize
    }

    /// Puts in `found` the offset among `parent`'s children of each legal action, and adds the edges that are
    /// missing. Returns the first offset that is new, if any is.
    #[inline]
    pub fn find_or_add(&mut self, parent: usize, seat: Seat, legal: &[A], found: &mut Vec<u32>) -> Option<u32> {
        let old = self.children(parent);
        let (mut next, mut added) = (0, 0);
        found.clear();
        for &action in legal {
            let first = self.edges[parent].first as usize;
            let known = &self.edges[first..first + old.len()];
            let is_it = |&offset: &usize| known[offset].action == action && known[offset].seat == seat;
            // Lists of actions keep their order, so the next edge is nearly always the one.
            if let Some(offset) = (next..known.len()).find(is_it).or_else(|| (0..next).find(is_it)) {
                next = offset + 1;
                found.push(offset as u32);
                continue;
            }
            if added == 0 {
                // A node's edges are adjacent, so one that grows moves to the end.
                self.edges[parent].first = self.edges.len() as u32;
                self.edges.extend_from_within(old.clone());
            }
            found.push(old.len() as u32 + added);
            self.edges.push(Edge::new(action, seat));
            added += 1;
        }
        self.edges[parent].count += added;
        (added > 0).then_some(old.len() as u32)
    }
}

impl<A> Edge<A> {
    #[inline]
    fn new(action: A, seat: Seat) -> Self {
        Self { action, seat, visits: 0, available: 0, total: 0.0, prior: 1.0, first: 0, count: 0 }
    }
}
