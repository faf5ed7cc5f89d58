//! Which layer holds the walls.

use super::names::Words;
use crate::level::{Choice, Key, LevelError};
use crate::text::clipped;

const COLLISION: &str = "collision collider collide collidable";
const WALLS: &str = "wall";
const MOST_LISTED: usize = 30;

#[derive(Clone, Copy)]
pub struct LayerName<'a> {
    pub name: &'a str,
    /// With the groups that it is in: `upstairs/walls`.
    pub path: &'a str,
}

/// The index of the layer that is `wanted`, or else of the one whose name suits best.
pub fn choose(layers: &[LayerName], wanted: Option<&str>) -> Result<usize, LevelError> {
    if layers.is_empty() {
        return Err(LevelError::new("the map has no layers"));
    }
    let rank = |layer: &LayerName| match wanted {
        Some(wanted) => likeness(layer, wanted),
        None => fitness(layer.name),
    };
    let ranks: Vec<_> = layers.iter().map(rank).collect();
    let best = ranks.iter().flatten().min().copied();
    let Some(first) = ranks.iter().position(|&rank| rank.is_some() && rank == best) else {
        let cause = match wanted {
            Some(wanted) => format!("there is no layer `{}`", clipped(wanted, 60)),
            None => "no layer is named for collision or walls".to_owned(),
        };
        return Err(undecided(&format!("{cause}; the layers are"), layers));
    };
    let is_within_first = |layer: &LayerName| {
        let rest = layer.path.strip_prefix(layers[first].path);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let tied = layers.iter().zip(ranks).filter(|&(_, rank)| rank == best);
    let tied: Vec<_> = tied.map(|(&layer, _)| layer).collect();
    if tied.iter().all(is_within_first) {
        Ok(first)
    } else {
        Err(undecided("several layers could hold the walls:", &tied))
    }
}

/// How well a name suits the layer of walls, if at all. The least is best.
pub fn fitness(name: &str) -> Option<usize> {
    let words = Words::of(&[name]);
    let kind = [COLLISION, WALLS].into_iter().position(|list| words.has(list))?;
    // `Walls` comes before `Wall shadows`.
    let says_more = !words.has_only(&format!("{COLLISION} {WALLS} layer"));
    (!words.is_negated()).then_some(2 * kind + usize::from(says_more))
}

fn likeness(layer: &LayerName, wanted: &str) -> Option<usize> {
    let names = [layer.path, layer.name];
    let is_alike = |name: &&str| name.to_lowercase() == wanted.to_lowercase();
    let exact = names.iter().position(|&name| name == wanted);
    exact.or_else(|| Some(names.len() + names.iter().position(is_alike)?))
}

fn undecided(cause: &str, layers: &[LayerName]) -> LevelError {
    let listed = layers.iter().take(MOST_LISTED).map(|it| format!("`{}`", clipped(it.path, 100)));
    let list = listed.collect::<Vec<_>>().join(", ");
    let message = match layers.len().saturating_sub(MOST_LISTED) {
        0 => format!("{cause} {list}"),
        more => format!("{cause} {list} and {more} more"),
    };
    let choice = |it: &LayerName| {
        Choice::new(format!("the layer `{}` has the walls", it.path)).with(Key::Layer, it.path)
    };
    LevelError::new(message)
        .with_help("pick the layer of walls with `--layer NAME`")
        .with_choices(layers.iter().map(choice))
}
