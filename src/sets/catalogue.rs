//! Making, finding, listing and deleting sets.

use std::time::Duration;

use super::limits::MOST_SETS;
use super::starters::{starter, starters};
use crate::jobs::Jobs;
use crate::rejection::Rejection;
use crate::store::{NewSet, SetFilter, SetRow, SetStatus, Store, Topic};

pub(crate) async fn create(store: &Store, new: &NewSet) -> Result<SetRow, Rejection> {
    let name = &new.terms.name;
    let taken =
        || Rejection::conflict("name-taken", format!("there is a set named {name} already"));
    if starter(name).is_some() {
        return Err(taken());
    }
    if store.count_sets().await? >= MOST_SETS {
        let detail = format!("a server holds up to {MOST_SETS} sets; delete one first");
        return Err(Rejection::conflict("too-many-sets", detail));
    }
    store.create_set(new).await?.ok_or_else(taken)
}

/// Asking for a starter set begins its preparation.
pub(crate) async fn find(store: &Store, name: &str) -> Result<SetRow, Rejection> {
    match store.set(name).await? {
        // Only a machine that was short of time or memory fails one, and nobody can delete it.
        Some(set) if set.terms.is_starter.0 && set.status == SetStatus::Failed => {
            store.prepare_again(&set.id).await?;
        }
        Some(set) => return Ok(set),
        // If another request has stored it first, theirs is read below.
        None => _ = store.create_set(&starter(name).ok_or(Rejection::NotFound("set"))?).await?,
    }
    store.set(name).await?.ok_or(Rejection::NotFound("set"))
}

/// The set once it is open or has failed, or as it stands after `wait`.
pub(crate) async fn wait_until_prepared(
    jobs: &Jobs,
    set: SetRow,
    wait: Duration,
) -> Result<SetRow, Rejection> {
    let is_prepared = |set: &SetRow| set.status != SetStatus::Preparing;
    if is_prepared(&set) || wait.is_zero() {
        return Ok(set);
    }
    let look = || jobs.store.set(&set.terms.name);
    let later = jobs.wait_for(Topic::Prepared(&set.id), wait, look, is_prepared).await?;
    later.ok_or(Rejection::NotFound("set"))
}

/// In the order of their names, with the starters that are not yet stored.
pub(crate) async fn list(store: &Store, filter: &SetFilter) -> Result<Vec<SetRow>, Rejection> {
    let mut sets = store.sets(filter).await?;
    let starters = starters().map(|starter| starter.terms).filter(|terms| {
        filter.game.as_ref().is_none_or(|game| *game == terms.game)
            && filter.after.as_ref().is_none_or(|after| *after < terms.name)
    });
    sets.extend(starters.map(SetRow::new));
    // The sort is stable, so of a starter that is there twice, the stored row is kept.
    sets.sort_by(|a, b| a.terms.name.cmp(&b.terms.name));
    sets.dedup_by(|a, b| a.terms.name == b.terms.name);
    sets.truncate(filter.limit as usize);
    Ok(sets)
}

pub(crate) async fn delete(store: &Store, name: &str) -> Result<(), Rejection> {
    match store.set(name).await? {
        Some(set) if !set.terms.is_starter.0 => Ok(store.delete_set(&set.id).await?),
        None if starter(name).is_none() => Err(Rejection::NotFound("set")),
        _ => Err(Rejection::conflict("starter-set", "a starter set cannot be deleted")),
    }
}
