//! What every handler may use.

use std::sync::Arc;

use super::buffers::Buffers;
use super::gate::Gate;
use super::settings::Settings;
use crate::arena::Arena;
use crate::jobs::Jobs;

pub(super) struct Shared {
    pub jobs: Arc<Jobs>,
    pub arena: Arc<Arena>,
    pub settings: Settings,
    pub gate: Gate,
    pub buffers: Buffers,
}

pub(super) type App = Arc<Shared>;
