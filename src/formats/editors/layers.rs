//! Which layers hold the walls.

use std::collections::BTreeMap;

use super::model::Import;
use super::names::Fit;
use crate::level::{Choice, Key, LevelError};
use crate::text::{clipped, printable};

const MOST_LISTED: usize = 30;

/// A layer that has something in it, or could have: never a group.
pub struct Candidate<'a> {
    /// With the groups that it is in: `upstairs/walls`.
    pub path: &'a str,
    /// The names and the paths of its groups, and its own, the innermost last.
    pub names: Vec<[&'a str; 2]>,
    pub fit: Fit,
    pub is_empty: bool,
}

/// What `draw` makes of the layers that are `wanted`, or else of those that are named for walls.
/// It is told of each layer whether it is among them.
pub fn read(
    layers: &[Candidate],
    wanted: Option<&str>,
    draw: impl Fn(&[bool]) -> Result<Import, LevelError>,
) -> Result<Import, LevelError> {
    if layers.is_empty() {
        return Err(LevelError::new("the map has no layers"));
    }
    if let Some(wanted) = wanted {
        let import = draw(&stated(layers, wanted)?)?;
        return Ok(Import { layer: Some(printable(wanted)), ..import });
    }
    let at_least = |fit| layers.iter().map(|it| it.fit >= fit).collect::<Vec<_>>();
    let best = layers.iter().map(|it| it.fit).max().filter(|&best| best >= Fit::HasWalls);
    let Some(best) = best else {
        return Err(ask_for_any("no layer is named for collision or walls", layers));
    };
    let is_chosen = at_least(best);
    let import = draw(&is_chosen);
    let chosen: Vec<_> = layers.iter().filter(|it| it.fit == best).collect();
    let doubtful: Vec<_> = layers
        .iter()
        .filter(|it| (Fit::Doubtful..best).contains(&it.fit) && !it.is_empty)
        .collect();
    // A layer that only repeats the walls makes no difference.
    let is_same = |import| draw(&at_least(Fit::Doubtful)).is_ok_and(|it| it.plays_like(import));
    if doubtful.is_empty() || import.as_ref().map_or_else(|it| it.choices.is_empty(), is_same) {
        return Ok(Import { layer: Some(flag(&chosen)), ..import? });
    }
    let with = |more: &[&Candidate]| choice(&[&chosen, more].concat());
    let each = doubtful.chunks(1).filter(|_| doubtful.len() > 1).map(with);
    let alone = chosen.chunks(1).filter(|_| chosen.len() > 1).map(choice);
    let message = format!("besides {}, there may be walls in {}", list(&chosen), list(&doubtful));
    Err(question(&message, [with(&doubtful), with(&[])].into_iter().chain(alone).chain(each)))
}

/// `wanted` is a name, or several with commas between them.
fn stated(layers: &[Candidate], wanted: &str) -> Result<Vec<bool>, LevelError> {
    // An exact spelling comes before a loose one, and a path before a name.
    let keys = |[name, path]: [&str; 2]| {
        let loose = |text: &str| printable(text).replace(',', "").trim().to_lowercase();
        [path.to_owned(), name.to_owned(), loose(path), loose(name)].into_iter().enumerate()
    };
    let (mut members, mut named) =
        (BTreeMap::<_, Vec<usize>>::new(), BTreeMap::<_, Vec<usize>>::new());
    for (index, layer) in layers.iter().enumerate() {
        layer.names.iter().for_each(|&names| members.entry(names).or_default().push(index));
    }
    for (names, indices) in members {
        keys(names).for_each(|key| named.entry(key).or_default().extend(&indices));
    }
    let find = |name: &str| keys([name; 2]).find_map(|key| named.get(&key));
    let mut is_chosen = vec![false; layers.len()];
    let is_one = keys([wanted; 2]).take(2).any(|key| named.contains_key(&key));
    for name in if is_one { vec![wanted] } else { wanted.split(',').collect() } {
        let missing = || ask_for_any(&format!("there is no layer `{}`", clipped(name, 60)), layers);
        find(name).ok_or_else(missing)?.iter().for_each(|&index| is_chosen[index] = true);
    }
    Ok(is_chosen)
}

fn ask_for_any(cause: &str, layers: &[Candidate]) -> LevelError {
    let mut layers: Vec<_> = layers.iter().collect();
    let message = format!("{cause}; the layers are {}", list(&layers));
    layers.sort_by_key(|it| (it.is_empty, std::cmp::Reverse(it.fit)));
    let likely = layers.iter().take_while(|it| it.fit >= Fit::Doubtful && !it.is_empty).count();
    let together = (likely > 1).then(|| choice(&layers[..likely]));
    question(&message, together.into_iter().chain(layers.chunks(1).map(choice)))
}

fn question(message: &str, choices: impl Iterator<Item = Choice>) -> LevelError {
    LevelError::new(message)
        .with_help("name the layers of walls with `--layer NAME` or `--layer NAME,NAME`")
        .with_choices(choices)
}

fn choice(layers: &[&Candidate]) -> Choice {
    Choice::new(format!("the walls are in {}", list(layers))).with(Key::Layer, flag(layers))
}

/// The value of `--layer` that names them.
fn flag(layers: &[&Candidate]) -> String {
    layers.iter().map(|it| printable(it.path).replace(',', "")).collect::<Vec<_>>().join(",")
}

fn list(layers: &[&Candidate]) -> String {
    let listed = layers.iter().take(MOST_LISTED).map(|it| format!("`{}`", clipped(it.path, 100)));
    let list = listed.collect::<Vec<_>>().join(", ");
    match layers.len().saturating_sub(MOST_LISTED) {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}
