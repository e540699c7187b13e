//! The rules of a game, and their presets.

use serde::Deserialize;
use utoipa::ToSchema;

use super::cell::{MAX_CELLS, MAX_SIDE};
use crate::input::{Invalid, Size, within};

/// A board, a fleet, and what ships may do and must tell. The default is [`Preset::Classic`].
///
/// Start from a preset and change what differs. Whether the fleet fits is for a search to find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Longest first.
    pub(crate) fleet: Vec<usize>,
    pub(crate) touching: bool,
    pub(crate) announce_sunk: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::default().rules()
    }
}

impl Rules {
    /// The same rules on another board.
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 16.
    pub fn with_size(self, height: usize, width: usize) -> Result<Self, Invalid> {
        within(height, 1..=MAX_SIDE, "/height")?;
        within(width, 1..=MAX_SIDE, "/width")?;
        Ok(Self { height, width, ..self })
    }

    /// The same rules with ships of these lengths.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 256 ships, each of length 1 to 16.
    pub fn with_fleet(self, fleet: &[usize]) -> Result<Self, Invalid> {
        let fleet = sorted(fleet.to_vec()).map_err(|fault| fault.at("/fleet"))?;
        Ok(Self { fleet, ..self })
    }

    /// Sets [`touching`](Self::touching).
    #[must_use]
    pub fn with_touching(self, touching: bool) -> Self {
        Self { touching, ..self }
    }

    /// Sets [`announce_sunk`](Self::announce_sunk).
    #[must_use]
    pub fn with_announce_sunk(self, announce_sunk: bool) -> Self {
        Self { announce_sunk, ..self }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The ships' lengths, longest first.
    pub fn fleet(&self) -> &[usize] {
        &self.fleet
    }

    /// Whether ships may touch. If not, they may not even at a corner.
    pub fn touching(&self) -> bool {
        self.touching
    }

    /// Whether the shot that completes a ship is told so, with its length.
    pub fn announce_sunk(&self) -> bool {
        self.announce_sunk
    }

    pub(crate) fn size(&self) -> Size {
        Size { height: self.height, width: self.width }
    }

    /// The water that must lie between two ships.
    pub(crate) fn margin(&self) -> usize {
        usize::from(!self.touching)
    }

    pub(crate) fn ship_cells(&self) -> usize {
        self.fleet.iter().sum()
    }
}

fn sorted(mut fleet: Vec<usize>) -> Result<Vec<usize>, Invalid> {
    if !(1..=MAX_CELLS).contains(&fleet.len()) {
        let detail = format!("a fleet has from 1 to {MAX_CELLS} ships, not {}", fleet.len());
        return Err(Invalid::new("out-of-range", detail));
    }
    if let Some(index) = fleet.iter().position(|length| !(1..=MAX_SIDE).contains(length)) {
        let detail = format!("a ship's length is from 1 to {MAX_SIDE}, not {}", fleet[index]);
        return Err(Invalid::new("out-of-range", detail).at(format!("/{index}")));
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

/// A named set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipPreset)]
#[non_exhaustive]
pub enum Preset {
    /// 6x6 with ships of 2, 2 and 2, which may touch. Sinkings are not announced.
    Small,
    /// 10x10 with ships of 5, 4, 3, 3 and 2, which may touch. Sinkings are announced.
    #[default]
    Classic,
    /// 10x10 with ships of 4, 3, 3, 2, 2, 2, 1, 1, 1 and 1, which may not touch. Sinkings are
    /// announced.
    Russian,
    /// 8x8 with ships of 4, 3, 3, 3, 2, 2 and 2, and otherwise as [`Russian`](Self::Russian).
    #[serde(rename = "sea-battle-8")]
    SeaBattle8,
    /// 9x9 with ships of 4, 4, 4, 3, 3, 3, 3 and 3, and otherwise as [`Russian`](Self::Russian).
    #[serde(rename = "sea-battle-9")]
    SeaBattle9,
}

impl Preset {
    /// The rules that it names.
    pub fn rules(self) -> Rules {
        match self {
            Self::Small => Rules {
                height: 6,
                width: 6,
                fleet: vec![2, 2, 2],
                touching: true,
                announce_sunk: false,
            },
            Self::Classic => Rules {
                height: 10,
                width: 10,
                fleet: vec![5, 4, 3, 3, 2],
                touching: true,
                announce_sunk: true,
            },
            Self::Russian => Rules {
                height: 10,
                width: 10,
                fleet: vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
                touching: false,
                announce_sunk: true,
            },
            Self::SeaBattle8 => Rules {
                height: 8,
                width: 8,
                fleet: vec![4, 3, 3, 3, 2, 2, 2],
                ..Self::Russian.rules()
            },
            Self::SeaBattle9 => Rules {
                height: 9,
                width: 9,
                fleet: vec![4, 4, 4, 3, 3, 3, 3, 3],
                ..Self::Russian.rules()
            },
        }
    }
}
