//! A queue that cannot grow without end when nobody empties it.

use std::collections::VecDeque;

/// Past `MOST`, the oldest is forgotten.
pub(crate) struct Backlog<T, const MOST: usize>(VecDeque<T>);

impl<T, const MOST: usize> Default for Backlog<T, MOST> {
    fn default() -> Self {
        Backlog(VecDeque::new())
    }
}

impl<T, const MOST: usize> Backlog<T, MOST> {
    pub fn push(&mut self, newest: T) {
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back(newest);
    }

    pub fn take_oldest(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    pub fn retain(&mut self, stays: impl FnMut(&T) -> bool) {
        self.0.retain(stays);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_wait() {
        let mut backlog = Backlog::<_, 2>::default();
        (1..=5).for_each(|number| backlog.push(number));
        assert_eq!([(); 3].map(|()| backlog.take_oldest()), [Some(4), Some(5), None]);
    }
}
