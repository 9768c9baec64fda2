//! The lists in a state, which are nearly always empty.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

/// A state is moved whole, so it has room for only this many items. More is rare, and goes on the heap.
const USUAL: usize = 12;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct List<T> {
    items: SmallVec<[T; USUAL]>,
    /// Every action asks this several times, and a `SmallVec` must first see where its length is.
    is_empty: bool,
}

impl<T: Copy> List<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: SmallVec::new(), is_empty: true }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether there are more than so many.
    #[inline(always)]
    pub fn exceeds(&self, count: usize) -> bool {
        !self.is_empty && self.items.len() > count
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.is_empty = false;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_empty, true) {
            self.items.clear();
        }
    }

    #[inline]
    pub fn remove(&mut self, index: usize) -> T {
        let item = self.items.remove(index);
        self.is_empty = self.items.is_empty();
        item
    }

    pub fn retain(&mut self, is_kept: impl Fn(&T) -> bool) {
        self.items.retain(|item| is_kept(item));
        self.is_empty = self.items.is_empty();
    }
}

impl<T: Copy> Clone for List<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self { items: SmallVec::from_slice(&self.items), is_empty: self.is_empty }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.clear();
        source.iter().for_each(|item| self.push(*item));
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
