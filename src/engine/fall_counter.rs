//! Goes through every fall of an action's dice in turn, like a mileage counter.

use arrayvec::ArrayVec;

#[derive(Default)]
pub(crate) struct FallCounter {
    /// Each result so far, with the number of results that it had.
    path: ArrayVec<[u32; 2], 8>,
    next: usize,
    /// Once a die is not followed no later one is, so that each place in the path stays one die's.
    has_stopped: bool,
}

impl FallCounter {
    /// One over the chance of the results so far.
    #[inline]
    pub fn ways(&self) -> u32 {
        self.path[..self.next].iter().map(|[_, bound]| bound).product()
    }

    /// The result of the next die. `None` if it is not followed, and the caller must let it fall some other way.
    #[inline]
    pub fn roll(&mut self, bound: u32, is_worth_following: bool) -> Option<u32> {
        if self.next == self.path.len() {
            self.has_stopped = self.has_stopped || !is_worth_following || self.path.try_push([0, bound]).is_err();
        }
        let [result, _] = *self.path.get(self.next)?;
        self.next += 1;
        Some(result)
    }

    /// Sets up the next fall, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        (self.next, self.has_stopped) = (0, false);
        while let Some([result, bound]) = self.path.pop() {
            if result + 1 < bound {
                self.path.push([result + 1, bound]);
                return true;
            }
        }
        false
    }
}
