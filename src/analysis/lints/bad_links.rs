//! Entries of `links` that can't be links.

use super::{Finding, Subject, listed};
use crate::level::{Code, Key};
use crate::search::LinkFault;

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let Some(links) = &subject.level.settings.links else { return Vec::new() };
    let graph = subject.atlas.graph();
    listed(graph.bad_links(), |bad| {
        let link = &links[bad.index];
        let finding = match bad.why {
            LinkFault::UnknownName(ref name) => Finding::new(
                Code::BadLink,
                format!("the link {link} names `{name}`, which is no waypoint"),
                format!("put `{name}` on the map, or take the link out"),
            ),
            LinkFault::NotInSight(a, b) => {
                let (from, to) = (graph.at(a), graph.at(b));
                let blocked = subject.atlas.board().sight_break(from, to);
                let cause = blocked.and_then(|(at, dir)| {
                    let obstacle = subject.atlas.board().obstacle(at, dir)?;
                    Some(format!(": the step {dir} from {at} {obstacle}"))
                });
                let cause = cause.unwrap_or_default();
                let message = format!("the ends of the link {link} aren't in sight{cause}");
                let help = "move an end, or link both to a waypoint between them";
                Finding { tiles: vec![from, to], ..Finding::new(Code::BadLink, message, help) }
            }
        };
        Finding { place: subject.level.source.value(Key::Links, bad.index), ..finding }
    })
}
