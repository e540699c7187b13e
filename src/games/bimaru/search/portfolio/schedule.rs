//! The order of the turns, and which thread takes which.

use std::convert::Infallible;

use parking_lot::Mutex;

use super::member::{FIRST_ROUND, Member, Restarting};
use super::runner::{Pool, Runner};
use crate::games::bimaru::rules::Puzzle;
use crate::games::bimaru::search::depth_first::DepthFirst;
use crate::games::bimaru::search::found::{End, Found};
use crate::games::bimaru::search::lagrangian::Guide;
use crate::games::bimaru::search::local_search::LocalSearch;
use crate::games::bimaru::search::packed::PackedSearch;
use crate::games::bimaru::search::propagation::State;
use crate::search::{Budget, HighWater, Stopped, with_helpers};

/// An allowance of work that leaves the limit to the budget.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// The packed and plain searches go first, as they need no setting up.
const OPENING_NODES: u64 = 3000;
/// Each round of turns is longer than the last by one part in this many.
const ROUND_GROWTH: u64 = 16;
/// On a board that is no larger, the ships are too crowded for local search to help.
const MOST_CELLS_OF_A_SMALL_BOARD: usize = 256;
/// Far more than one thread's attempts, so that no two threads make the same one.
const ATTEMPTS_APART: u64 = 1_000_001;

/// Looks for `wanted` solutions. It gives up after about `allowance` work, at the same point
/// every time, so it uses several threads only if that is [`UNLIMITED`].
pub(crate) fn search(puzzle: &Puzzle, wanted: usize, allowance: u64, budget: &Budget) -> Found {
    match State::root(puzzle) {
        Some(root) => search_from(&root, wanted, allowance, budget),
        None => Found::refuted(),
    }
}

/// As [`search`], from a puzzle's [`State::root`].
pub(crate) fn search_from(root: &State, wanted: usize, allowance: u64, budget: &Budget) -> Found {
    let pool = Mutex::new(Pool::new(wanted, budget));
    let mut runner = Runner::new(budget, &pool, allowance);
    let Err(end) = open_then_take_turns(root, &mut runner);
    runner.finish();
    let Pool { grids, nodes, .. } = pool.into_inner();
    Found { grids, end, nodes }
}

/// Goes on until one of the steps gives a reason to end.
fn open_then_take_turns(root: &State, runner: &mut Runner) -> Result<Infallible, End> {
    let is_unlimited = runner.allowance == UNLIMITED;
    let threads = if is_unlimited { runner.budget.threads() } else { 1 };
    let mut packed = PackedSearch::new(root);
    if let Some(packed) = &mut packed {
        runner.run_packed(packed, OPENING_NODES)?;
    }
    let mut memory = HighWater::new(runner.budget);
    let plain_bytes = DepthFirst::most_bytes(root);
    memory.cover_unless_small(plain_bytes)?;
    let mut plain = DepthFirst::new(root.clone());
    runner.run(&mut plain, if root.sums().is_empty() { OPENING_NODES } else { FIRST_ROUND })?;

    let guided_bytes = plain_bytes + Guide::most_bytes(root);
    memory.cover_unless_small(plain_bytes + guided_bytes)?;
    let mut guided = Restarting::new(root, 0);
    if threads == 1 && root.sums().is_empty() {
        guided.run(root, guided.dive, runner)?;
    }
    let size = root.board.size;
    let is_large = size.height * size.width > MOST_CELLS_OF_A_SMALL_BOARD;
    // An allowance is for proofs, which local search cannot give. It knows nothing of sums.
    let can_help = is_large && is_unlimited && root.sums().is_empty();
    let local = can_help.then(|| LocalSearch::new(root, 0));
    let mut members = Vec::from_iter(local.map(|search| Member::Local(search.into())));
    members.extend(packed.map(Member::Packed));
    members.extend([
        Member::Guided(guided.into()),
        Member::CdclToCome,
        Member::Plain(plain.into()),
    ]);
    if threads == 1 {
        return Err(take_turns(root, members, runner).expect("a tree search never drops out"));
    }

    // Threads beyond the members each make attempts of their own. They leave half of the memory
    // to CDCL and the solutions, which one thread would have had room for too.
    let affordable = runner.budget.free_memory() / 2 / guided_bytes;
    let extras = threads.saturating_sub(members.len()).min(affordable);
    memory.cover_unless_small(plain_bytes + (1 + extras) * guided_bytes)?;
    let extra = |number| Restarting::new(root, number * ATTEMPTS_APART);
    members.extend((1..=extras as u64).map(|number| Member::Guided(extra(number).into())));
    Err(race(root, members, threads, runner))
}

/// Deals the members out to the threads, and gives the reason why the first of them ended.
fn race(root: &State, members: Vec<Member>, threads: usize, runner: &Runner) -> End {
    let mut teams: Vec<Vec<Member>> = (0..threads.min(members.len())).map(|_| Vec::new()).collect();
    for (team, member) in (0..teams.len()).cycle().zip(members) {
        teams[team].push(member);
    }
    // This thread is the one that is sure to run, so it takes a team that cannot drop out.
    let own_team = teams.iter().position(|team| team.iter().any(Member::is_guided));
    let own_team = teams.remove(own_team.expect("one is guided"));
    let race = runner.budget.race();
    let run_team = |team| {
        let mut runner = Runner::new(&race, runner.pool, UNLIMITED);
        let end = take_turns(root, team, &mut runner).inspect(|_| race.end_race());
        runner.finish();
        end
    };
    let (own, others) = with_helpers(&race, teams, run_team, || run_team(own_team));

    // Those that lost the race take it for the end of their time.
    let weight = |end: &End| match end {
        End::Exhausted => 3,
        End::Enough => 2,
        End::Stopped(Stopped::Time) => 0,
        End::Stopped(_) | End::AllowanceSpent => 1,
    };
    let ends = others.into_iter().chain([own]).flatten();
    ends.max_by_key(weight).expect("a tree search never drops out")
}

/// `None` if every member has dropped out.
fn take_turns(root: &State, mut members: Vec<Member>, runner: &mut Runner) -> Option<End> {
    let mut round = FIRST_ROUND;
    while !members.is_empty() {
        let mut going_on = Vec::new();
        for mut member in members {
            match member.take_turn(root, round, runner) {
                Ok(true) => going_on.push(member),
                Ok(false) => {}
                Err(end) => return Some(end),
            }
        }
        members = going_on;
        round += round / ROUND_GROWTH;
        runner.report();
    }
    None
}
