//! Whether a message is tried again, and when.

use std::time::Duration;

use hyper::StatusCode;

use crate::store::TryOutcome;

/// How long after its job's end a message is still tried.
pub(super) const PATIENCE: Duration = Duration::from_secs(24 * 3600);
const FIRST_GAP: Duration = Duration::from_secs(1);
const GROWTH: f64 = 1.5;
const LONGEST_GAP: Duration = Duration::from_secs(600);

/// `tries` counts this one, which began `age` after the job's end.
pub(super) fn outcome_of(
    reply: Result<StatusCode, String>,
    tries: i64,
    age: Duration,
) -> TryOutcome {
    let error = match &reply {
        Ok(status) if status.is_success() => return TryOutcome::Delivered,
        Ok(status) if status.is_redirection() => {
            format!("the receiver answered {}, and redirects are not followed", status.as_u16())
        }
        Ok(status) => format!("the receiver answered {}", status.as_u16()),
        Err(error) => error.clone(),
    };
    if reply == Ok(StatusCode::GONE) || age >= PATIENCE {
        return TryOutcome::GiveUp { error };
    }
    TryOutcome::TryAgain { after: gap_after(tries), error }
}

/// Exponential backoff.
fn gap_after(tries: i64) -> Duration {
    let seconds = FIRST_GAP.as_secs_f64() * GROWTH.powf((tries - 1) as f64);
    Duration::from_secs_f64(seconds.min(LONGEST_GAP.as_secs_f64()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_start_at_a_second_at_most_double_and_go_on_for_a_day() {
        let mut gaps = Vec::new();
        let refusal = || Ok(StatusCode::SERVICE_UNAVAILABLE);
        while let TryOutcome::TryAgain { after, .. } =
            outcome_of(refusal(), gaps.len() as i64 + 1, gaps.iter().sum())
        {
            gaps.push(after);
        }
        assert_eq!(gaps[0], Duration::from_secs(1));
        assert!(gaps.windows(2).all(|pair| (pair[0]..=2 * pair[0]).contains(&pair[1])));
        assert!((PATIENCE..PATIENCE + LONGEST_GAP).contains(&gaps.iter().sum()));
    }
}
