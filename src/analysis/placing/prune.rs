//! Taking back the waypoints that later ones have made needless.

use super::network::Network;
use crate::grid::Pos;
use crate::jobs::pace;

/// The tiles of those that stay, after the first `kept`. None of them can go without leaving a
/// tile unseen or two waypoints apart.
pub async fn needed(network: &mut Network<'_>, kept: usize) -> Vec<Pos> {
    let mut left: Vec<usize> = (kept..network.nodes.len()).collect();
    // Once a waypoint has gone, one that only led to it can go too.
    loop {
        let before = left.len();
        for node in std::mem::take(&mut left) {
            if !try_to_remove(network, node).await {
                left.push(node);
            }
        }
        if left.len() == before {
            return left.into_iter().map(|node| network.nodes[node].at).collect();
        }
    }
}

async fn try_to_remove(network: &mut Network<'_>, node: usize) -> bool {
    let view = network.view(network.nodes[node].at).await;
    for &at in &view {
        pace(1).await;
        if network.spot(at).watchers == 1 {
            return false;
        }
    }
    if !network.are_joined(&network.nodes[node].links, Some(node)).await {
        return false;
    }
    for at in view {
        network.spot_mut(at).watchers -= 1;
        pace(1).await;
    }
    for other in std::mem::take(&mut network.nodes[node].links) {
        network.nodes[other].links.retain(|&it| it != node);
        pace(network.nodes[other].links.len()).await;
    }
    true
}
