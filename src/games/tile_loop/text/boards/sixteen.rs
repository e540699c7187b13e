//! The game IDs of Sixteen, in Simon Tatham's collection, bare or in a link: `4x3:5,1,…`.

use std::iter::once;

use super::tiles::{Alphabet, MOST_TILES, Tiles, shape};
use crate::games::tile_loop::rules::Puzzle;
use crate::input::Invalid;
use crate::input::text::{Line, Lines, is_link, whole_number};

/// Games of the same collection whose IDs look the same, though their moves differ.
const OTHER_GAMES: [&str; 2] = ["fifteen", "twiddle"];

pub(super) fn starts(line: &Line) -> bool {
    GameId::of(line).is_some()
}

pub(super) fn read(lines: &mut Lines) -> Result<Puzzle, Invalid> {
    let id = lines.next().as_ref().and_then(GameId::of).expect("it was recognised");
    let cells = id.width.saturating_mul(id.height).min(MOST_TILES);
    let mut missing = cells.saturating_sub(id.words().count());
    let more = lines.block(|line| {
        let belongs = missing > 0 && Alphabet::Numbers.value(line.first_word()).is_some();
        missing = missing.saturating_sub(line.words().count());
        belongs
    });
    id.read(more)
}

/// The first line of a game ID. A long one may go on over more.
struct GameId<'a> {
    width: usize,
    height: usize,
    /// What a link has before its `#`.
    page: &'a str,
    description: &'a str,
    line: usize,
}

impl<'a> GameId<'a> {
    fn of(line: &Line<'a>) -> Option<Self> {
        let text = line.text.trim_start_matches(['"', '<']);
        let (page, id) = match text.split_once('#') {
            Some((page, id)) if !page.contains(' ') => (page, id.trim_end_matches('>')),
            _ => ("", text),
        };
        let (parameters, description) =
            [":", "%3A", "%3a"].iter().find_map(|colon| id.split_once(colon))?;
        let (width, height) = parameters.trim().split_once(['x', 'X'])?;
        // `m` and a number say how the game was shuffled.
        let height = height.split(['m', 'M']).next()?;
        let id = Self {
            width: width.parse().ok()?,
            height: height.parse().ok()?,
            page,
            description,
            line: line.number,
        };
        let has_tiles = id.words().next().and_then(whole_number::<u32>).is_some();
        // Without tiles, `4x4:` is a title.
        (has_tiles || !page.is_empty()).then_some(id)
    }

    /// The tiles on this line.
    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.parts().flat_map(|part| part.words())
    }

    /// Reads it, with the lines that it goes on over.
    fn read(&self, more: Lines<'a>) -> Result<Puzzle, Invalid> {
        let name = self.page.rsplit('/').next().unwrap_or_default().split('.').next();
        if let Some(game) = OTHER_GAMES.into_iter().find(|&game| Some(game) == name) {
            let detail = format!("this links to the game {game}, whose moves are not Sixteen's");
            return Err(Invalid::text(self.line, detail));
        }
        let shape = shape(self.height, self.width, self.line)?;
        Tiles::of_lines(Alphabet::Numbers, self.line, self.parts().chain(more))?.board(shape)
    }

    /// Some programs escape the commas in a link.
    fn parts(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let number = self.line;
        let parts = self.description.split("%2C").flat_map(|part| part.split("%2c"));
        parts.map(move |text| Line { number, text, raw: text })
    }
}

/// What is wrong with a line that has a link or a random seed, but starts no game ID.
pub(super) fn complaint(line: &Line) -> Option<Invalid> {
    let is_seed = |(size, seed): (&str, &str)| {
        let is_digit = |c: char| c.is_ascii_digit();
        size.contains('x') && size.ends_with(is_digit) && seed.starts_with(is_digit)
    };
    let fragment = line.text.split_once('#').map(|(_, fragment)| fragment);
    let mut seeds = once(line.raw)
        .chain(fragment)
        .flat_map(|text| ["#", "%23"].into_iter().filter_map(move |mark| text.split_once(mark)));
    let detail = if seeds.any(is_seed) {
        "this is a random seed, which holds no tiles; copy Sixteen's game ID instead"
    } else if line.words().any(is_link) {
        "a link to Sixteen stands alone on its line, with a game ID such as #2x2:2,1,3,4 at its end"
    } else {
        return None;
    };
    Some(line.fault(detail))
}
