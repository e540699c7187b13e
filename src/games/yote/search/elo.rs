//! A difference in strength from the score of a match.

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// One player's Elo rating less another's, with its 95% interval. Each is `None` where it is
/// unbounded, as after a clean sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The difference at which the match's score is the expected one.
    pub difference: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Elo {
    /// The Wilson score interval, which stays honest for a short or one-sided match.
    pub(super) fn of(wins: u32, draws: u32, losses: u32) -> Self {
        let games = f64::from(wins + draws + losses);
        if games == 0.0 {
            return Self::default();
        }
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / games;
        // Draws vary less than wins and losses, so each game counts for more. An imagined win and
        // loss keep a match of nothing but draws from counting for infinitely many.
        let spread = games * score * (1.0 - score) + 0.5;
        let trials = games * spread / (spread - f64::from(draws) / 4.0);
        let pull = Z * Z / trials;
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let radius = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let scored = wins + draws > 0;
        let conceded = losses + draws > 0;
        Self {
            difference: (scored && conceded).then(|| difference(score)),
            low: scored.then(|| difference(centre - radius)),
            high: conceded.then(|| difference(centre + radius)),
        }
    }
}

/// The difference at which the expected score is `score`, to a tenth of a point.
fn difference(score: f64) -> f64 {
    (4000.0 * (score / (1.0 - score)).log10()).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_draws_it_is_wilsons_interval() {
        // 75 of 100 has the interval 0.6570 to 0.8245.
        let wanted = Elo { difference: Some(190.8), low: Some(112.9), high: Some(268.8) };
        assert_eq!(Elo::of(75, 0, 25), wanted);
    }

    #[test]
    fn draws_narrow_the_interval_but_never_close_it() {
        let drawn = Elo::of(0, 20, 0);
        let split = Elo::of(10, 0, 10);
        assert_eq!(drawn.difference, Some(0.0));
        assert!(Some(10.0) < drawn.high && drawn.high < split.high);
    }

    #[test]
    fn a_clean_sweep_is_bounded_on_one_side() {
        assert_eq!(Elo::of(10, 0, 0), Elo { difference: None, low: Some(166.2), high: None });
        assert_eq!(Elo::of(0, 0, 10), Elo { difference: None, low: None, high: Some(-166.2) });
        assert_eq!(Elo::of(0, 0, 0), Elo::default());
    }
}
