//! Hands out tasks as their prerequisites finish: providers to build, or modules to enable.
//!
//! A task is *wanted* once someone needs it, directly or as a prerequisite; *ready* once it is
//! wanted and its prerequisites are finished; then taken, and at last finished. Any number may be
//! taken at a time, which is what lets independent tasks await side by side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::Graph;

#[derive(Clone, Default)]
struct Task {
    prerequisites: SmallVec<[usize; 2]>,
    dependents: SmallVec<[usize; 2]>,
    unfinished_prerequisites: usize,
    /// Of two ready tasks, the lower rank is taken first.
    rank: usize,
    wanted: bool,
}

pub struct Schedule {
    tasks: Vec<Task>,
    ready: BinaryHeap<Reverse<(usize, usize)>>,
}

impl Schedule {
    /// The providers of a graph without faults, each after those that it injects. None is wanted yet.
    pub fn of_providers<R>(graph: &Graph<R>) -> Self {
        Self::new(graph.providers.len(), 0..graph.providers.len(), graph.provider_edges())
    }

    /// The modules of a graph without faults, each after its imports. All are wanted, and if each
    /// finishes before the next is taken, they come in [`Graph::order`].
    pub fn of_modules<R>(graph: &Graph<R>) -> Self {
        let mut schedule = Self::new(graph.modules.len(), graph.order.iter().copied(), graph.import_edges());
        graph.order.iter().for_each(|&module| schedule.want(module));
        schedule
    }

    fn new(count: usize, order: impl Iterator<Item = usize>, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut tasks = vec![Task::default(); count];
        for (rank, task) in order.enumerate() {
            tasks[task].rank = rank;
        }
        for (task, prerequisite) in edges {
            tasks[task].prerequisites.push(prerequisite);
            tasks[task].unfinished_prerequisites += 1;
            tasks[prerequisite].dependents.push(task);
        }
        Self { tasks, ready: BinaryHeap::new() }
    }

    pub fn want(&mut self, task: usize) {
        let mut pending = SmallVec::<[usize; 8]>::from_slice(&[task]);
        while let Some(task) = pending.pop() {
            if !std::mem::replace(&mut self.tasks[task].wanted, true) {
                pending.extend_from_slice(&self.tasks[task].prerequisites);
                self.offer_if_ready(task);
            }
        }
    }

    pub fn take_ready(&mut self) -> Option<usize> {
        self.ready.pop().map(|Reverse((_, task))| task)
    }

    pub fn finish(&mut self, task: usize) {
        for dependent in std::mem::take(&mut self.tasks[task].dependents) {
            self.tasks[dependent].unfinished_prerequisites -= 1;
            self.offer_if_ready(dependent);
        }
    }

    fn offer_if_ready(&mut self, task: usize) {
        let Task { wanted, unfinished_prerequisites, rank, .. } = self.tasks[task];
        if wanted && unfinished_prerequisites == 0 {
            self.ready.push(Reverse((rank, task)));
        }
    }
}
