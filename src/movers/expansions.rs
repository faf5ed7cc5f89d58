//! Any search's log as marks and words: the whole of it, and each expansion.

use std::iter;
use std::sync::Arc;

use super::Order;
use crate::explain::{Event, Exhibit, Inside, Listing, Log, Pen, Seen, Shape, Side, Stress};
use crate::grid::{Cost, Line, Moves, Pos};
use crate::text::count;

/// More of a frontier than any panel has rows for.
const MOST_LISTED: usize = 150;

const START: &str = "the start is the frontier";
const ARRIVE: &str = "the player? the way's found";
const SPREAD: &str = "else add its neighbours";

pub struct LoggedSearch {
    pub log: Arc<Log>,
    pub order: Order,
    pub ends: (Pos, Pos),
    /// Of the whole search, even if the log is cut short.
    pub expansions: u64,
    /// The steps and the cost of the way that it found.
    pub way: Option<(usize, Cost)>,
}

impl LoggedSearch {
    pub fn show(self, exhibit: &mut Exhibit) {
        let steps = self.log.steps();
        self.mark_tiles(steps, exhibit);
        let after = Arc::new(move |done| self.after(done));
        exhibit.inside = Some(Ok(Inside { steps, unit: "expansions", after }));
    }

    /// What is known of each tile by then.
    fn known(&self, done: usize) -> impl Fn(Pos) -> Option<Seen> + Clone + use<> {
        let log = Arc::clone(&self.log);
        move |at| log.last_seen(at, done)
    }

    fn mark_tiles(&self, done: usize, exhibit: &mut Exhibit) {
        let (known, farthest) = (self.known(done), self.log.farthest.as_f64().max(1.0));
        let depth =
            move |at| Some(known(at).filter(|it| it.is_expanded)?.scores.g.as_f64() / farthest);
        exhibit.mark("expanded, near to far", Pen::Done, Shape::Ramp(Arc::new(depth)));

        let known = self.known(done);
        let waits = move |at| known(at).is_some_and(|seen| !seen.is_expanded);
        exhibit.mark("frontier", Pen::Waiting, Shape::Area(Arc::new(waits)));

        let (known, order) = (self.known(done), self.order);
        exhibit.note = Some(Arc::new(move |at| {
            let Seen { scores, is_expanded, .. } = known(at)?;
            let stage = if is_expanded { "Expanded" } else { "On the frontier" };
            Some(format!("{stage}: {}.", order.working(scores)))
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
            centre: Some(current.map_or(self.ends.0, |seen| seen.at)),
            ends: Some(self.ends),
            rules: vec![START, self.order.rule(), ARRIVE, SPREAD],
            fired: match current {
                None => START,
                Some(seen) if seen.at == self.ends.1 => ARRIVE,
                Some(_) => self.order.rule(),
            },
            working: current.map(|seen| self.order.working(seen.scores)),
            listings: self.listings(done),
            ..Exhibit::default()
        };
        self.mark_tiles(done, &mut exhibit);
        if let Some(current @ Seen { at, side, .. }) = current {
            let parent = |seen: &Seen| self.log.seen(side, seen.came_from?, done);
            let way_back = iter::successors(Some(current), parent).take(done);
            let legs =
                way_back.filter_map(|seen| Some(Line::new(seen.at, seen.came_from?, Moves::Eight)));
            let tiles = iter::once(at).chain(legs.flat_map(|leg| leg.tiles().skip(1)));
            exhibit.mark("way back", Pen::Intent, Shape::Path(tiles.collect()));
            for next in reached {
                let leg = Line::new(at, next, Moves::Eight);
                if leg.length() > 1 {
                    exhibit.mark("jump", Pen::Skipped, Shape::Line(leg, 0..leg.length()));
                }
                exhibit.mark("just added", Pen::Support, Shape::Tile(next));
            }
            exhibit.mark("expanding now", Pen::Focus, Shape::Tile(at));
        }
        let known = self.known(done);
        let back = move |at: Pos| at.dir_toward(known(at)?.came_from?);
        exhibit.mark("came from", Pen::Done, Shape::Arrows(Arc::new(back)));
        let (known, order) = (self.known(done), self.order);
        let figure = move |at| Some(order.write(known(at)?.scores.f));
        exhibit.mark(order.caption(), Pen::Done, Shape::Field(Arc::new(figure)));
        exhibit
    }

    /// Each frontier that is in use.
    fn listings(&self, done: usize) -> Vec<Listing> {
        let frontier = |(side, name): (Side, &str)| {
            let waiting = self.log.frontier(side, done, self.order.ties(), MOST_LISTED);
            let names =
                self.order.figures(waiting.first()?.scores).into_iter().map(|(name, _)| name);
            let heading =
                table_row(&format!("{name} ({})", self.log.frontier_len(side, done)), names);
            let rows = waiting.iter().enumerate().map(|(place, seen)| {
                let figures = self.order.figures(seen.scores).into_iter().map(|(_, figure)| figure);
                let is_next = place == 0 && done < self.log.steps();
                (
                    if is_next { Stress::Support } else { Stress::Plain },
                    table_row(&seen.at.to_string(), figures),
                )
            });
            Some(Listing { heading, rows: rows.collect() })
        };
        let name = if self.order == Order::Oldest { "queue" } else { "frontier" };
        let sides = [(Side::Start, name), (Side::Goal, "far side")];
        sides.into_iter().filter_map(frontier).collect()
    }

    fn tell(&self, current: Option<Seen>, reached: &[Pos], done: usize) -> String {
        let Some(Seen { at, .. }) = current else {
            let frontier =
                "The frontier holds the tiles that wait to be expanded, or searched from.";
            return format!("{frontier} {}", self.order.introduction());
        };
        let taken = format!("{at} {}.", self.order.reason());
        match (done == self.log.steps(), self.way, reached.len()) {
            (true, ..) if self.log.is_cut_short() => format!(
                "Only this much is kept to watch. The search goes on to {}.",
                count(self.expansions, "expansion")
            ),
            (true, Some((steps, cost)), _) => format!(
                "{at} is the player. The way back is its plan: {}, cost {cost}.",
                count(steps, "step")
            ),
            (true, None, _) => {
                format!("After {at} the frontier is empty: there is no way to the player.")
            }
            (_, _, 0) => format!("{taken} It leads to nothing new or cheaper."),
            (_, _, tiles) if reached.iter().any(|&next| at.dir_to(next).is_none()) => {
                format!("{taken} It jumps from there to {}.", count(tiles, "jump point"))
            }
            (_, _, tiles) => {
                format!("{taken} It finds a new or cheaper way to {}.", count(tiles, "neighbour"))
            }
        }
    }
}

/// Columns of figures that end in the same places, however long the `first` is.
fn table_row(first: &str, figures: impl Iterator<Item = String>) -> String {
    figures.zip([16, 22, 28]).fold(first.to_owned(), |row, (figure, end): (_, usize)| {
        let width = end.saturating_sub(row.chars().count() + 1);
        format!("{row} {figure:>width$}")
    })
}
