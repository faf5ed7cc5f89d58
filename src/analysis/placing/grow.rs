//! Growing one linked group of waypoints until it sees a whole region.
//!
//! A tile is lit once the group sees it. Each new waypoint stands on a lit tile, so it is linked to
//! the group, and a waypoint of the level's own joins as soon as its tile is lit.

use super::limits::{MOST_WAYPOINTS, PlacingError};
use super::network::{Network, Room};
use crate::grid::Pos;
use crate::jobs::pace;

/// About how many tiles are looked at to choose one waypoint.
const WORK_EACH: usize = 200_000;
const LEAST_TRIES: usize = 8;
/// Pruning takes back far less than half, so there is no point in going on past this.
const MOST_GROWN: usize = 2 * MOST_WAYPOINTS;

/// `region` lists its tiles outward from one of them. If it is left with a blind spot or a split,
/// this gives the tile of a marker that is in the way.
pub async fn cover(network: &mut Network<'_>, region: &[Pos]) -> Result<Option<Pos>, PlacingError> {
    let (mut growth, mut obstacle) = (Growth { network, bridges: Vec::new() }, None);
    // Only markers that fill a doorway or a bend can call for a second group.
    for &seed in region {
        pace(1).await;
        if growth.is_lit(seed) {
            continue;
        }
        if growth.begin(seed).await? {
            while growth.spread(region).await? {}
            if obstacle.is_none() {
                obstacle = growth.edge_of_light(region).await;
            }
        } else {
            obstacle = obstacle.or(Some(seed));
        }
    }
    Ok(if network.serves(region).await { None } else { obstacle })
}

struct Growth<'a, 'b> {
    network: &'a mut Network<'b>,
    /// Lit tiles that a waypoint outside the group also saw, when last looked at.
    bridges: Vec<Pos>,
}

impl Growth<'_, '_> {
    fn is_lit(&self, at: Pos) -> bool {
        self.network.spot(at).joined > 0
    }

    /// Starts a group that sees `seed`, and says whether it could.
    async fn begin(&mut self, seed: Pos) -> Result<bool, PlacingError> {
        let view = self.network.view(seed).await;
        for &at in &view {
            pace(4).await;
            if let Some(kept) = self.network.node_at(at) {
                self.join(kept).await;
                return Ok(true);
            }
        }
        self.add_best(&view, |_| true).await
    }

    /// Goes once through the region, lighting what it can. Says whether it added any waypoint.
    async fn spread(&mut self, region: &[Pos]) -> Result<bool, PlacingError> {
        let before = self.network.nodes.len();
        for &tile in region {
            pace(1).await;
            while self.bridge().await? {}
            let board = self.network.board;
            if !self.is_lit(tile) && board.neighbours(tile).any(|(next, _)| self.is_lit(next)) {
                let view = self.network.view(tile).await;
                self.add_best(&view, |joined| joined > 0).await?;
            }
        }
        Ok(self.network.nodes.len() > before)
    }

    /// A lit tile beside one that isn't. Once the group has stopped spreading, a marker is on it.
    async fn edge_of_light(&self, region: &[Pos]) -> Option<Pos> {
        for &tile in region {
            pace(8).await;
            let mut beside = self.network.board.neighbours(tile);
            if self.is_lit(tile) && beside.any(|(next, _)| !self.is_lit(next)) {
                return Some(tile);
            }
        }
        None
    }

    /// Links the group to a waypoint outside it, if one new waypoint can. That comes before all
    /// else, since what the other sees is then lit for nothing.
    async fn bridge(&mut self) -> Result<bool, PlacingError> {
        let mut sites = Vec::new();
        for at in std::mem::take(&mut self.bridges) {
            let spot = self.network.spot(at);
            sites.extend((spot.watchers > spot.joined).then_some(at));
            pace(1).await;
        }
        let has_added = self.add_best(&sites, |_| true).await?;
        if has_added {
            self.bridges.append(&mut sites);
        }
        Ok(has_added)
    }

    /// Adds a waypoint on whichever of `tiles` sees most that is new, and says whether any was free.
    /// `suits` is asked how many of the group see a tile.
    async fn add_best(
        &mut self,
        tiles: &[Pos],
        suits: impl Fn(u16) -> bool,
    ) -> Result<bool, PlacingError> {
        let (mut sites, mut best_room) = (Vec::new(), Room::Drawn);
        for &at in tiles {
            let spot = self.network.spot(at);
            if suits(spot.joined) && spot.room >= best_room {
                if spot.room > best_room {
                    (sites, best_room) = (Vec::new(), spot.room);
                }
                sites.push(at);
            }
            pace(1).await;
        }
        // Neighbours see much the same, so with no time for them all, they are tried far apart.
        let (mut best, mut work) = (None, 0);
        for (tries, at) in scattered(&sites).enumerate() {
            if tries >= LEAST_TRIES && work >= WORK_EACH {
                break;
            }
            let (view, mut blind, mut unlit) = (self.network.view(at).await, 0, 0);
            for &tile in &view {
                blind += usize::from(self.network.spot(tile).watchers == 0);
                unlit += usize::from(!self.is_lit(tile));
                pace(1).await;
            }
            (best, work) = (best.max(Some((blind, unlit, view.len(), at))), work + view.len());
        }
        let Some((.., site)) = best else { return Ok(false) };
        let node = self.network.add(site).await;
        self.join(node).await;
        if self.network.nodes.len() > MOST_GROWN { Err(PlacingError::TooMany) } else { Ok(true) }
    }

    /// Takes `first` into the group, with every waypoint that links lead on to.
    async fn join(&mut self, first: usize) {
        let mut waiting = vec![first];
        while let Some(number) = waiting.pop() {
            let node = &mut self.network.nodes[number];
            pace(1).await;
            if std::mem::replace(&mut node.has_joined, true) {
                continue;
            }
            waiting.extend(&node.links);
            let from = node.at;
            for at in self.network.view(from).await {
                let spot = self.network.spot_mut(at);
                spot.joined += 1;
                self.bridges.extend((spot.joined == 1 && spot.watchers > 1).then_some(at));
                pace(1).await;
            }
        }
    }
}

/// Each of `all` once, in an order of which any first part is spread evenly over them.
fn scattered(all: &[Pos]) -> impl Iterator<Item = Pos> {
    let span = all.len().next_power_of_two().max(2);
    let mirrored = move |index: usize| index.reverse_bits() >> (usize::BITS - span.ilog2());
    (0..span).filter_map(move |index| all.get(mirrored(index)).copied())
}
