//! Looking about: zoom, scroll, and the cursor.

use crate::grid::{Dir, Pos};
use crate::tui::App;
use crate::tui::action::Way;
use crate::view::Scale;

impl App {
    /// Out or in by one rung.
    pub(super) fn zoom(&mut self, way: Way) {
        let scale = self.measure(|scene, layout| {
            let ladder = Scale::ladder(&scene.level.grid, layout.room(scene.focus)?.as_size());
            let now = layout.viewport(scene, scene.focus)?.scale;
            let rung = ladder.iter().position(|&scale| scale == now).unwrap_or(ladder.len() - 1);
            Some(ladder[way.within(rung, 1, ladder.len() - 1)]).filter(|&scale| scale != now)
        });
        match (scale, way) {
            (Some(_), _) => self.page_mut().camera.scale = scale,
            (None, Way::On) => self.say("The whole map is in view. Z zooms in."),
            (None, Way::Back) => {
                self.say(
                    "That is the closest view. z zooms out, and F goes back to the usual one.",
                );
            }
        }
    }

    pub(super) fn scroll(&mut self, dir: Dir) {
        if let Some(viewport) = self.viewport() {
            let (centre, (dx, dy), (across, down)) =
                (viewport.centre(), dir.delta(), viewport.span);
            let moved =
                Pos::new(centre.x + dx * (across / 4).max(1), centre.y + dy * (down / 4).max(1));
            self.page_mut().camera.centre = Some(self.nearest_tile(moved));
        }
    }

    /// Stops the view from following anything, so that it can't slide away under the mouse.
    pub(super) fn hold_camera(&mut self) {
        self.page_mut().camera.centre = self.viewport().map(|viewport| viewport.centre());
    }

    pub(super) fn toggle_cursor(&mut self) {
        let (troll, viewport) = (self.troll_tile(), self.viewport());
        let first = viewport
            .filter(|viewport| viewport.slot(troll).is_none())
            .map_or(troll, |viewport| viewport.centre());
        self.cursor = self.cursor.is_none().then_some(first);
        self.page_mut().camera.centre = None;
    }

    pub(super) fn move_cursor(&mut self, dir: Option<Dir>) {
        let (Some(at), Some(dir)) = (self.cursor, dir) else { return };
        let (stride, (dx, dy)) =
            (self.viewport().map_or(1, |viewport| viewport.grain()), dir.delta());
        self.page_mut().end_gesture();
        self.put_cursor(Pos::new(at.x + dx * stride, at.y + dy * stride));
    }

    /// The view follows if it must.
    pub(super) fn put_cursor(&mut self, tile: Pos) {
        let tile = self.nearest_tile(tile);
        self.cursor = Some(tile);
        if self.viewport().is_some_and(|viewport| viewport.slot(tile).is_none()) {
            self.page_mut().camera.centre = None;
        }
    }

    /// For after the map may have shrunk.
    pub(super) fn keep_cursor_on_map(&mut self) {
        self.cursor = self.cursor.map(|tile| self.nearest_tile(tile));
        self.editor.anchor = self.editor.anchor.map(|tile| self.nearest_tile(tile));
    }

    pub(super) fn troll_tile(&self) -> Pos {
        let start = || self.page().level().troll_starts().first().copied();
        self.nearest_tile(
            self.pane().map(|pane| pane.troll().at).or_else(start).unwrap_or_default(),
        )
    }

    fn nearest_tile(&self, pos: Pos) -> Pos {
        let grid = &self.page().level().grid;
        Pos::new(pos.x.clamp(0, grid.width() - 1), pos.y.clamp(0, grid.height() - 1))
    }
}
