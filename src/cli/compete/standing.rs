//! What an entrant is told at the end: their score, and where that puts them.

use anyhow::Result;

use super::replies::{Attempt, Entry, Ranking, Score};
use crate::cli::client::Client;
use crate::cli::columns::columns;
use crate::cli::remote_set::Set;
use crate::http::escaped;
use crate::operation::RankBy;

const LEADERS: usize = 10;

pub(super) fn standing(client: &Client, set: &Set, attempt: &Attempt) -> Result<String> {
    let score: Score = client.get(&format!("/v1/attempts/{}", attempt.id))?;
    let ranking = |query: String| -> Result<Vec<Entry>> {
        let path = format!("/v1/sets/{}/leaderboard?{query}", set.name);
        Ok(client.get::<Ranking>(&path)?.entries)
    };
    let is_own = |entry: &Entry| entry.rank.is_some() && entry.submitter == attempt.submitter;

    let mut entries = ranking(format!("limit={LEADERS}"))?;
    if !entries.iter().any(is_own) {
        let name = escaped(attempt.submitter.as_deref().unwrap_or_default());
        entries.extend(ranking(format!("submitter={name}"))?.into_iter().filter(is_own));
    }

    let Score { solved, wrong, .. } = score;
    let mut text = format!("Solved {solved} of {}, with {wrong} wrong, in ", set.count);
    if set.rank_by == RankBy::Moves {
        text += &format!("{} moves and ", score.moves);
    }
    text += &format!("{} s.", seconds(&score));
    if let Some(own @ Entry { rank: Some(rank), .. }) = entries.iter().find(|entry| is_own(entry)) {
        text += &match own.score == score {
            true => format!(" That is rank {rank} on {}.", set.name),
            false => format!(" An earlier attempt stands, at rank {rank} on {}.", set.name),
        };
    }
    Ok(format!("{text}\n\n{}", ranking_table(set, &entries)))
}

fn seconds(score: &Score) -> String {
    format!("{:.3}", score.elapsed_ms / 1000.0)
}

fn ranking_table(set: &Set, entries: &[Entry]) -> String {
    let by_moves = set.rank_by == RankBy::Moves;
    let mut heading = vec!["rank", "entrant", "solved", "wrong"];
    heading.extend(by_moves.then_some("moves"));
    heading.push("seconds");

    let mut rows = vec![heading.into_iter().map(String::from).collect()];
    for Entry { rank, submitter, score } in entries {
        let name = submitter.as_deref().unwrap_or("(no name)");
        let mut row = match rank {
            Some(rank) => vec![rank.to_string(), name.to_owned()],
            None => vec!["-".to_owned(), format!("{name} (house)")],
        };
        row.extend([score.solved.to_string(), score.wrong.to_string()]);
        row.extend(by_moves.then(|| score.moves.to_string()));
        row.push(seconds(score));
        rows.push(row);
    }
    columns(&rows, &[1])
}
