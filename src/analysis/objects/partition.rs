//! Disjoint sets of indices.

use crate::base::Position;

pub(super) struct Partition {
    /// Never a later index, so a set is known by its first.
    parents: Vec<usize>,
}

impl Partition {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn first_of(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Joins the cells that are within `reach`. Each pair is met from its upper cell.
    pub fn join_near(&mut self, cells: &[Position], reach: i64) {
        for down in 0..=reach {
            let mut start = 0;
            for (index, cell) in cells.iter().enumerate() {
                let (first, last) = (cell.plus(-reach, down), cell.plus(reach, down));
                start += cells[start..].iter().take_while(|&&other| other < first).count();
                let near = cells[start..].iter().take_while(|&&other| other <= last).count();
                (start..start + near).for_each(|at| self.join(index, at));
            }
        }
    }

    /// For each index the number of its set. The sets are numbered from 0, by their first indices.
    pub fn into_numbers(self) -> Vec<usize> {
        let (mut numbers, mut count) = (self.parents, 0);
        for index in 0..numbers.len() {
            let is_first = numbers[index] == index;
            numbers[index] = if is_first { count } else { numbers[numbers[index]] };
            count += usize::from(is_first);
        }
        numbers
    }
}

/// The items of each set, in their order.
pub(super) fn grouped<T>(items: impl IntoIterator<Item = T>, numbers: &[usize]) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for (item, &number) in items.into_iter().zip(numbers) {
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(item);
    }
    groups
}
