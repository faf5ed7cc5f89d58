//! Any search's log as marks and words: the whole of it, and each expansion.

use std::iter;
use std::sync::Arc;

use crate::explain::{
    Event, Exhibit, Inside, Listing, Log, Pen, Scores, Seen, Shape, Side, Stress, Ties,
};
use crate::grid::{Cost, Line, Moves, Pos};
use crate::text::count;

/// More of a frontier than any panel has rows for.
const MOST_LISTED: usize = 150;

pub struct LoggedSearch {
    pub log: Arc<Log>,
    pub meaning: &'static str,
    pub ties: Ties,
    /// Of the whole search, even if the log is cut short.
    pub expansions: u64,
    /// The steps and the cost of the way that it found.
    pub way: Option<(usize, Cost)>,
}

impl LoggedSearch {
    pub fn show(self, exhibit: &mut Exhibit) {
        let steps = self.log.steps();
        self.mark_tiles(steps, exhibit);
        if !self.log.is_cut_short() {
            let left: usize =
                Side::BOTH.map(|side| self.log.frontier_len(side, steps)).iter().sum();
            exhibit.facts.push(("frontier", format!("{} left", count(left, "tile"))));
        }
        let after = Arc::new(move |done| self.after(done));
        exhibit.inside = Some(Ok(Inside { steps, unit: "expansions", after }));
    }

    /// What is known by then of the expanded tiles, or else of those on a frontier.
    fn part(&self, done: usize, is_expanded: bool) -> impl Fn(Pos) -> Option<Seen> + use<> {
        let log = Arc::clone(&self.log);
        move |at| log.last_seen(at, done).filter(|seen| seen.is_expanded == is_expanded)
    }

    fn mark_tiles(&self, done: usize, exhibit: &mut Exhibit) {
        for (name, pen) in [("frontier", Pen::Waiting), ("expanded", Pen::Done)] {
            let part = self.part(done, pen == Pen::Done);
            exhibit.mark(name, pen, Shape::area(move |at| part(at).is_some()));
        }
        let log = Arc::clone(&self.log);
        exhibit.note = Some(Arc::new(move |at| {
            let Seen { scores: Scores { g, h, f }, is_expanded, .. } = log.last_seen(at, done)?;
            let stage = if is_expanded { "Expanded" } else { "On the frontier" };
            Some(format!("{stage}: g {g}, h {h}, f {f}."))
        }));
    }

    fn after(&self, done: usize) -> Exhibit {
        let (mut current, mut reached) = (None, Vec::new());
        for (at, event) in self.log.step(done) {
            match event {
                Event::Expanded { side } => current = self.log.seen(side, at, done - 1),
                _ => reached.push(at),
            }
        }
        let mut exhibit = Exhibit {
            title: format!("expansion {done} of {}", self.log.steps()),
            text: self.tell(current, &reached, done),
            centre: current.map(|seen| seen.at),
            listings: self.listings(current, done),
            ..Exhibit::default()
        };
        self.mark_tiles(done, &mut exhibit);
        if let Some(current @ Seen { at, side, .. }) = current {
            let parent = |seen: &Seen| self.log.seen(side, seen.came_from?, done);
            let way_back = iter::successors(Some(current), parent).take(done);
            let legs =
                way_back.filter_map(|seen| Some(Line::new(seen.came_from?, seen.at, Moves::Eight)));
            exhibit.mark("way", Pen::Intent, Shape::Path(legs.flat_map(Line::tiles).collect()));
            for next in reached {
                let leg = Line::new(at, next, Moves::Eight).tiles().skip(1);
                let skipped = leg.filter(|&tile| tile != next).collect();
                exhibit.mark("jump", Pen::Skipped, Shape::Path(skipped));
                exhibit.mark("added", Pen::Support, Shape::Tile(next));
            }
            exhibit.mark("now", Pen::Focus, Shape::Tile(at));
        }
        for pen in [Pen::Done, Pen::Waiting] {
            let part = self.part(done, pen == Pen::Done);
            exhibit.mark("", pen, Shape::field(move |at| Some(part(at)?.scores.f.as_f64())));
        }
        exhibit
    }

    /// The tile in hand, and then each frontier that is in use.
    fn listings(&self, current: Option<Seen>, done: usize) -> Vec<Listing> {
        let row = |mark: char, Seen { at, scores: Scores { g, h, f }, .. }| {
            let (tile, places) = (at.to_string(), usize::from(f.max(g).as_f64() < 999.9));
            format!("{mark}{tile:11} {g:5.places$} {h:5.places$} {f:5.places$}")
        };
        let rows = vec![
            (Stress::Faint, format!(" {:11}{:>6}{:>6}{:>6}", "tile", "g", "h", "f")),
            (Stress::Focus, current.map(|seen| row('@', seen)).unwrap_or_default()),
        ];
        let frontier = |(side, name): (Side, &str)| {
            let waiting = self.log.frontier(side, done, self.ties, MOST_LISTED).into_iter();
            let rows = waiting.enumerate().map(|(place, seen)| match place {
                0 if done < self.log.steps() => (Stress::Support, row('▸', seen)),
                _ => (Stress::Plain, row(' ', seen)),
            });
            let heading = format!("{name} of {}, best first", self.log.frontier_len(side, done));
            Listing { heading, rows: rows.collect() }
        };
        let sides = [(Side::Start, "frontier"), (Side::Goal, "far frontier")];
        iter::once(Listing { heading: self.meaning.into(), rows })
            .chain(sides.map(frontier))
            .collect()
    }

    fn tell(&self, current: Option<Seen>, reached: &[Pos], done: usize) -> String {
        let Some(Seen { at, .. }) = current else {
            return "The frontier starts with the troll's tile. Each step expands its best tile: the lowest f.".into();
        };
        let takes = format!("It takes {at}, the lowest f, and");
        match (done == self.log.steps(), self.way, reached.len()) {
            (true, ..) if self.log.is_cut_short() => format!(
                "Only this much is kept to watch. The search goes on to {}.",
                count(self.expansions, "expansion")
            ),
            (true, Some((steps, cost)), _) => format!(
                "It takes {at}: the player. The way back is its plan: {}, cost {cost}.",
                count(steps, "step")
            ),
            (true, None, _) => {
                format!("It takes {at}, and the frontier is empty: there is no way to the player.")
            }
            (_, _, 0) => format!("{takes} finds no new or cheaper way from there."),
            (_, _, tiles) if reached.iter().any(|&next| at.dir_to(next).is_none()) => {
                format!("{takes} jumps from there to {}.", count(tiles, "jump point"))
            }
            (_, _, tiles) => {
                format!("{takes} finds a new or cheaper way to {}.", count(tiles, "neighbour"))
            }
        }
    }
}
