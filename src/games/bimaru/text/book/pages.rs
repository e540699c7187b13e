//! Setting the puzzles and their solutions in pages.

use std::cmp::min_by_key;

use super::cover::cover;
use super::puzzles::BookPuzzle;
use crate::games::bimaru::text::svg::{puzzle_picture, solution_picture};

const STYLE: &str = include_str!("book.css");

/// The columns and rows of pictures on a page.
#[derive(Clone, Copy)]
struct Layout(usize, usize);

impl Layout {
    fn pictures(&self) -> usize {
        self.0 * self.1
    }
}

/// Some pictures, which share a page.
struct Page {
    heading: &'static str,
    layout: Layout,
    figures: Vec<String>,
}

/// A cover, the puzzles in the order given, and then their solutions.
pub(crate) fn book(title: &str, puzzles: &[BookPuzzle]) -> String {
    let title = escaped(title);
    let mut pages = Vec::new();
    for (entry, number) in puzzles.iter().zip(1..) {
        let caption = format!("<b>{number}</b><span>{}</span>", entry.label());
        let [layout, _] = layouts_for(entry);
        add(&mut pages, "Puzzles", layout, &caption, &puzzle_picture(&entry.puzzle));
    }
    // The cover is page 1.
    let cover = cover(&title, puzzles, pages.len() + 2);
    for (entry, number) in puzzles.iter().zip(1..) {
        let picture = solution_picture(&entry.puzzle, &entry.solution);
        let [_, layout] = layouts_for(entry);
        add(&mut pages, "Solutions", layout, &format!("<b>{number}</b>"), &picture);
    }
    let pages: String = pages.iter().zip(2..).map(|(page, at)| page.html(&title, at)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{cover}{pages}</body>
</html>
"#
    )
}

/// For a puzzle, whose cells must be large enough to write in, and for its solution.
fn layouts_for(BookPuzzle { puzzle, .. }: &BookPuzzle) -> [Layout; 2] {
    match puzzle.height().max(puzzle.width()) {
        ..=7 => [Layout(2, 3), Layout(4, 5)],
        8..=12 => [Layout(2, 2), Layout(3, 4)],
        13..=15 => [Layout(1, 2), Layout(2, 3)],
        _ => [Layout(1, 1), Layout(2, 2)],
    }
}

/// Puts a picture on the last page if it belongs there and has room, and else starts another. A
/// page has the layout that its largest picture needs.
fn add(pages: &mut Vec<Page>, heading: &'static str, layout: Layout, caption: &str, picture: &str) {
    let figure = format!("<figure><figcaption>{caption}</figcaption>{picture}</figure>\n");
    if let Some(page) = pages.last_mut().filter(|page| page.heading == heading) {
        let shared = min_by_key(page.layout, layout, Layout::pictures);
        if page.figures.len() < shared.pictures() {
            page.layout = shared;
            return page.figures.push(figure);
        }
    }
    pages.push(Page { heading, layout, figures: vec![figure] });
}

impl Page {
    fn html(&self, title: &str, number: usize) -> String {
        let Self { heading, layout: Layout(columns, rows), figures } = self;
        let class = heading.to_lowercase();
        let figures = figures.concat();
        format!(
            r#"<section class="page {class}">
<header><h2>{heading}</h2><span>{title}</span></header>
<div class="figures" style="--columns: {columns}; --rows: {rows}">
{figures}</div>
<footer>{number}</footer>
</section>
"#
        )
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
