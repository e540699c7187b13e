//! Keeping the best of a layer's children as they go by, in their order.

/// How many children are looked at to place the cutoff. The width need not be exact.
const SAMPLE: usize = 512;

/// How a board was reached: its parent's index, and below that a byte with its move's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link(u32);

impl Link {
    pub const MOST_PARENTS: usize = 1 << 24;

    pub fn new(parent: usize, move_index: usize) -> Self {
        Self((parent << 8 | move_index) as u32)
    }

    pub fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    pub fn move_index(self) -> usize {
        self.0 as usize & 0xff
    }
}

/// A score above a link, in one word. Scores are never negative, so their bits keep their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Child(u64);

impl Child {
    pub fn new(score: f32, link: Link) -> Self {
        Self(u64::from(score.max(0.0).to_bits()) << 32 | u64::from(link.0))
    }

    pub fn score(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    pub fn link(self) -> Link {
        Link(self.0 as u32)
    }
}

#[derive(Default)]
pub(super) struct Shortlist {
    children: Vec<Child>,
    width: usize,
    /// A child with this score or more has no chance.
    pub cutoff: f32,
}

impl Shortlist {
    /// For each board of the width.
    pub const BYTES: usize = 2 * size_of::<Child>();

    pub fn restart(&mut self, width: usize) {
        self.children.clear();
        self.children.reserve_exact(2 * width);
        self.width = width;
        self.cutoff = f32::INFINITY;
    }

    #[inline(always)]
    pub fn add(&mut self, child: Child) {
        self.children.push(child);
        if self.children.len() >= 2 * self.width {
            self.narrow();
        }
    }

    /// About the best `width`, and no more.
    pub fn best(&mut self) -> &[Child] {
        if self.children.len() > self.width {
            self.narrow();
        }
        &self.children
    }

    fn narrow(&mut self) {
        let stride = self.children.len().div_ceil(SAMPLE);
        let mut sample: Vec<Child> = self.children.iter().copied().step_by(stride).collect();
        // A sample errs, so it aims a little low.
        let margin = if stride == 1 { 0 } else { sample.len() / 32 };
        let rank = (self.width / stride).min(sample.len() - 1) - margin;
        let (_, &mut worst, _) = sample.select_nth_unstable(rank);

        // Without a branch, which half of them would take.
        let mut kept = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            self.children[kept] = child;
            kept += usize::from(child < worst);
        }
        self.children.truncate(kept.min(self.width));
        self.cutoff = worst.score();
    }
}
