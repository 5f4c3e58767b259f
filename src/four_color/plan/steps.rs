//! Turns a tree into steps. A border needs no table, since any step that has both of its regions
//! keeps them apart. So a join that only adds borders makes no step.

use super::estimate::{log2, Estimator, Extent, Table, Work};
use super::tree::Tree;
use crate::four_color::{big::DIGIT_BITS, graph::Neighbors, Effort};

/// Counts have about this part of the bits that they are sure to fit.
const LIKELY_PART: f64 = 0.7;

/// A step with fewer regions is walked, and so has no matrices to keep in shape.
const ALWAYS_FUSED: usize = 8;

/// Multiplies up to two tables, and sums over the colors of the regions that leave the rim.
#[derive(Clone)]
pub struct Step {
    /// Ascending, which puts the `kept` regions before those that are summed over.
    pub regions: Vec<usize>,
    pub kept: usize,
    /// The earlier steps whose tables it takes.
    pub inputs: Vec<usize>,
    /// The logarithm of a count in its table is at most `bits`, and at most `growth` more than
    /// those of its inputs together.
    pub bits: f64,
    pub growth: f64,
}

impl Step {
    pub fn rim(&self) -> &[usize] {
        &self.regions[..self.kept]
    }

    pub fn summed(&self) -> &[usize] {
        &self.regions[self.kept..]
    }
}

/// An island whose regions are numbered so that the first to be summed over comes last.
pub struct Schedule {
    /// For each region's old number, its new one.
    pub numbers: Vec<usize>,
    pub neighbors: Neighbors,
    /// Each comes after its inputs, and the last has no rim.
    pub steps: Vec<Step>,
}

impl Schedule {
    pub fn new<const W: usize>(old: &Neighbors, tree: &Tree<W>, estimator: &Estimator) -> Schedule {
        // From the root down: each join's regions to sum over, and how many children are joins.
        let (mut numbers, mut next) = (vec![0; old.len()], 0);
        let (mut joins, mut stack) = (Vec::new(), vec![tree.root()]);
        while let Some(node) = stack.pop() {
            let ([a, b], first, before) = (tree.nodes[node].children, next, stack.len());
            for region in ((tree.rims[a] & tree.rims[b]) - tree.rims[node]).iter() {
                (numbers[region], next) = (next, next + 1);
            }
            stack.extend([a, b].into_iter().filter(|child| tree.joins().contains(child)));
            joins.push((first..next, stack.len() - before));
        }
        let mut neighbors = vec![Vec::new(); old.len()];
        for (list, &number) in old.iter().zip(&numbers) {
            neighbors[number] = list.iter().map(|&region| numbers[region]).collect();
            neighbors[number].sort_unstable();
        }

        let mut schedule = Schedule { numbers, neighbors, steps: Vec::new() };
        // For each finished subtree, the tables that wait to be multiplied.
        let mut waiting: Vec<Vec<usize>> = Vec::new();
        for (summed, children) in joins.into_iter().rev() {
            let mut tables = waiting.drain(waiting.len() - children..).flatten().collect();
            schedule.pair_up(&mut tables, estimator);
            if !summed.is_empty() {
                let step = schedule.step(tables, &summed.collect::<Vec<_>>(), estimator);
                tables = vec![schedule.add(step, estimator)];
            }
            waiting.push(tables);
        }
        schedule
    }

    /// Multiplies the tables with the smallest product, until no more than two are left.
    fn pair_up(&mut self, tables: &mut Vec<usize>, estimator: &Estimator) {
        while tables.len() > 2 {
            let product =
                |&(i, j): &(usize, usize)| self.step(vec![tables[i], tables[j]], &[], estimator);
            let pairs = (0..tables.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
            let size =
                |pair: &(usize, usize)| self.patterns(&product(pair).regions, estimator) as u64;
            let (i, j) = pairs.min_by_key(size).expect("three tables have pairs");
            self.steps.push(product(&(i, j)));
            tables[i] = self.steps.len() - 1;
            tables.swap_remove(j);
        }
    }

    /// Adds a step, and returns its place. If its one input has all its regions, the step that
    /// makes that table may as well sum over more, unless that leaves its matrices too thin.
    fn add(&mut self, step: Step, estimator: &Estimator) -> usize {
        if let [only] = step.inputs[..] {
            let earlier = &self.steps[only];
            if earlier.kept == step.regions.len() {
                let growth = earlier.growth + step.growth;
                let fused = Step { kept: step.kept, bits: step.bits, growth, ..earlier.clone() };
                let effort = |step: &Step| self.effort(step, estimator).0;
                if earlier.regions.len() < ALWAYS_FUSED
                    || effort(&fused) < effort(earlier) + effort(&step)
                {
                    self.steps[only] = fused;
                    return only;
                }
            }
        }
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Its regions are those of the tables, and those to sum over with their lower neighbors.
    fn step(&self, inputs: Vec<usize>, summed: &[usize], estimator: &Estimator) -> Step {
        let mut regions = summed.to_vec();
        regions.extend(summed.iter().flat_map(|&region| self.lower_neighbors(region)));
        regions.extend(inputs.iter().flat_map(|&input| self.steps[input].rim()));
        regions.sort_unstable();
        regions.dedup();
        let growth =
            summed.iter().map(|&region| log2(self.most_choices(region, estimator.colors))).sum();
        let bits = growth + inputs.iter().map(|&input| self.steps[input].bits).sum::<f64>();
        Step { kept: regions.len() - summed.len(), regions, inputs, growth, bits }
    }

    /// Color the regions in ascending order. Each must differ from its lower neighbors, of which
    /// any that all touch have distinct colors.
    fn most_choices(&self, region: usize, colors: usize) -> f64 {
        let mut clique: Vec<usize> = Vec::new();
        for &neighbor in self.lower_neighbors(region).iter().rev() {
            if clique.iter().all(|other| self.neighbors[neighbor].binary_search(other).is_ok()) {
                clique.push(neighbor);
            }
        }
        colors.saturating_sub(clique.len()).max(1) as f64
    }

    /// The effort of a step, and whether that is by tiles.
    pub fn effort(&self, step: &Step, estimator: &Estimator) -> (Effort, bool) {
        let input = |slot: usize| {
            let input = step.inputs.get(slot).map(|&input| &self.steps[input]);
            // A tile takes an entry once for each coloring of the summed regions that it lacks.
            let kept = input
                .map_or(&[][..], Step::rim)
                .iter()
                .filter(|region| step.rim().contains(region));
            let entries =
                self.patterns(&kept.chain(step.summed()).copied().collect::<Vec<_>>(), estimator);
            Table {
                entries,
                digits: 1.0
                    + input.map_or(0.0, |input| LIKELY_PART * input.bits / DIGIT_BITS as f64),
            }
        };
        let (all, kept) = (self.extent(&step.regions), self.extent(step.rim()));
        let (walked, tiled) = estimator.efforts(Work { all, kept, inputs: [input(0), input(1)] });
        (walked.min(tiled), tiled < walked)
    }

    pub fn lower_neighbors(&self, region: usize) -> &[usize] {
        let neighbors = &self.neighbors[region];
        &neighbors[..neighbors.partition_point(|&neighbor| neighbor < region)]
    }

    /// About how many some regions have.
    pub fn patterns(&self, regions: &[usize], estimator: &Estimator) -> f64 {
        estimator.patterns(self.extent(regions))
    }

    fn extent(&self, regions: &[usize]) -> Extent {
        let lower = regions.iter().flat_map(|&region| self.lower_neighbors(region));
        let borders = lower.filter(|neighbor| regions.binary_search(neighbor).is_ok()).count();
        Extent { regions: regions.len() as u32, borders: borders as u32 }
    }
}
