//! A weighted sum as clauses, by way of its decision diagram.
//!
//! The diagram has a node for each total that the first so many terms can reach and the others can
//! complete. Each node is a variable, and the terms' values lead along one path of them.

use std::collections::BTreeMap;

use super::literal::Literal;
use super::solver::Solver;

/// The nodes after some of the terms, by their totals.
type Layer = BTreeMap<usize, Literal>;

impl Solver {
    /// Requires the weights of the literals that hold to add up to `total`. Only before the search
    /// has begun.
    pub fn add_sum(&mut self, terms: &[(Literal, usize)], total: usize) {
        if terms.iter().all(|&(_, weight)| weight == 1) && total <= terms.len() {
            let literals: Vec<Literal> = terms.iter().map(|&(literal, _)| literal).collect();
            return self.add_exactly(&literals, total);
        }
        let completed = completed_totals(terms, total);
        if !completed[0][0] {
            return self.add_clause(&[]);
        }
        let mut layer = Layer::from([(0, Literal::TRUE)]);
        for (&(literal, weight), completed) in terms.iter().zip(&completed[1..]) {
            let reached = layer.keys().flat_map(|&so_far| [so_far, so_far + weight]);
            let mut next = Layer::new();
            for so_far in reached.filter(|&so_far| completed.get(so_far) == Some(&true)) {
                next.entry(so_far).or_insert_with(|| self.variable(0.0));
            }
            self.link(&layer, &next, !literal, 0);
            self.link(&layer, &next, literal, weight);
            layer = next;
        }
    }

    /// Where `value` holds, each node holds exactly when the one `weight` on from it does.
    fn link(&mut self, layer: &Layer, next: &Layer, value: Literal, weight: usize) {
        let node = |layer: &Layer, total: Option<usize>| {
            total.and_then(|total| layer.get(&total).copied()).unwrap_or(!Literal::TRUE)
        };
        for (&total, &from) in layer {
            self.add_clause(&[!value, !from, node(next, Some(total + weight))]);
        }
        for (&total, &to) in next {
            self.add_clause(&[!value, !to, node(layer, total.checked_sub(weight))]);
        }
    }
}

/// For each number of terms, whether the later ones can take each total on to `total`.
fn completed_totals(terms: &[(Literal, usize)], total: usize) -> Vec<Vec<bool>> {
    let mut completed = vec![vec![false; total + 1]; terms.len() + 1];
    completed[terms.len()][total] = true;
    for (index, &(_, weight)) in terms.iter().enumerate().rev() {
        for so_far in 0..=total {
            let later = &completed[index + 1];
            completed[index][so_far] = later[so_far] || later.get(so_far + weight) == Some(&true);
        }
    }
    completed
}
