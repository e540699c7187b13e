//! The search's loop, which always places the longest ship that is left.

use pulp::x86::V3;

use super::node::Node;
use crate::games::bimaru::rules::Ship;
use crate::games::bimaru::search::found::Progress;
use crate::games::bimaru::search::propagation::State;

pub(crate) struct PackedSearch {
    /// Each level's node, which has ships left, and the placement that led to it.
    levels: Vec<(Node, Option<Ship>)>,
    simd: V3,
}

impl PackedSearch {
    /// `root` is propagated, and has no ship placed. `None` if there is no ship, the board or a
    /// ship is too long, the puzzle has sums, or the processor has no AVX2.
    pub fn new(root: &State) -> Option<Self> {
        let simd = V3::try_new().filter(|_| root.sums().is_empty())?;
        let mut levels = Vec::with_capacity(root.classes.iter().map(|class| class.left).sum());
        levels.push((Node::new(root, simd)?, None));
        Some(Self { levels, simd })
    }

    /// Searches until a solution, the end, or `nodes` has counted down to 0.
    pub fn advance(&mut self, nodes: &mut u64) -> Progress {
        self.simd.vectorize(Advance(self, nodes))
    }
}

/// A closure would be called through a shim that is compiled without AVX2.
struct Advance<'a>(&'a mut PackedSearch, &'a mut u64);

impl pulp::NullaryFnOnce for Advance<'_> {
    type Output = Progress;

    #[inline(always)]
    fn call(self) -> Progress {
        let Self(PackedSearch { levels, .. }, nodes) = self;
        while let Some((parent, _)) = levels.last_mut() {
            if *nodes == 0 {
                return Progress::Searching;
            }
            let Some(ship) = parent.take_option() else {
                levels.pop();
                continue;
            };
            *nodes -= 1;
            let mut child = *parent;
            child.place(ship);
            if !child.propagate() {
                continue;
            }
            if child.is_complete() {
                let ships = levels.iter().filter_map(|(_, ship)| *ship).chain([ship]);
                return Progress::Found(ships.flat_map(Ship::cells).collect());
            }
            levels.push((child, Some(ship)));
        }
        Progress::Exhausted
    }
}
