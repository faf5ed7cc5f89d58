//! The one table of keys. Dispatch, the footer, the help and the docs all come from it.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right,
    Tab, Up,
};
use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};

use self::Key::{Ctrl, Plain, Shift};
use self::Place::{Cursor, Dialog, Edit, Heat, Inside, Predict, Question, Watch};
use super::action::Action;
use super::action::Way::{Back, On};
use crate::grid::{Dir, Tile};
use crate::view::{BRUSHES, Brush, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    /// Only the arrows: for any other key, Shift is part of the character or means nothing.
    Shift(KeyCode),
    Ctrl(char),
}

/// Where a key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Watch,
    Inside,
    Predict,
    Heat,
    Edit,
    /// While there is a cursor, its keys come before those of the mode.
    Cursor,
    Dialog,
    Question,
}

pub struct Binding {
    /// The keys as the help and the docs write them.
    pub name: &'static str,
    pub help: &'static str,
    /// The keys and their label in the footer, if they earn a place there.
    pub hint: Option<(&'static str, &'static str)>,
    pub places: &'static [Place],
    pub keys: &'static [(Key, Action)],
}

const RUN: &[Place] = &[Watch, Inside, Predict, Edit];
const MAP: &[Place] = &[Watch, Inside, Predict, Heat, Edit];
const EVERYWHERE: &[Place] = &[Watch, Inside, Predict, Heat, Edit, Dialog, Question];

const fn key(c: char) -> Key {
    Plain(Char(c))
}

const fn point(dir: Dir) -> Action {
    Action::Point(Some(dir))
}

const fn typed(c: char, tile: Tile) -> (Key, Action) {
    (key(c), Action::Type(Brush::Tile(tile)))
}

const fn brush(digit: char) -> (Key, Action) {
    (key(digit), Action::Brush(BRUSHES[digit as usize - '1' as usize]))
}

const fn digit(c: char) -> (Key, Action) {
    (key(c), Action::Digit(c))
}

const fn bind(
    name: &'static str,
    help: &'static str,
    hint: Option<(&'static str, &'static str)>,
    places: &'static [Place],
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding { name, help, hint, places, keys }
}

const ARROWS: &[(Key, Action)] = &[
    (Plain(Up), point(Dir::N)),
    (Plain(Right), point(Dir::E)),
    (Plain(Down), point(Dir::S)),
    (Plain(Left), point(Dir::W)),
];

#[rustfmt::skip]
const KEYPAD: &[(Key, Action)] = &[
    (key('7'), point(Dir::NW)), (key('8'), point(Dir::N)),       (key('9'), point(Dir::NE)),
    (key('4'), point(Dir::W)),  (key('5'), Action::Point(None)), (key('6'), point(Dir::E)),
    (key('1'), point(Dir::SW)), (key('2'), point(Dir::S)),       (key('3'), point(Dir::SE)),
];

/// Groups of bindings under their headings. The footer takes hints in this order until it is full.
#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Binding])] = &[
    ("Editor", &[
        bind("space, Enter", "paint; for a line or a rectangle, mark each end", Some(("space", "paint")), &[Edit],
            &[(key(' '), Action::Confirm), (Plain(Enter), Action::Confirm)]),
        bind("1 to 9", "pick a brush", Some(("1-9", "brush")), &[Edit],
            &[brush('1'), brush('2'), brush('3'), brush('4'), brush('5'), brush('6'), brush('7'), brush('8'), brush('9')]),
        bind("# . ^ = ~ w T P *", "pick that brush and paint with it; w is water", None, &[Edit],
            &[typed('#', Tile::Wall), typed('.', Tile::Floor), typed('^', Tile::Tree), typed('=', Tile::Road),
              typed('~', Tile::Swamp), typed('w', Tile::Water), (key('T'), Action::Type(Brush::Troll)),
              (key('P'), Action::Type(Brush::Player)), (key('*'), Action::Type(Brush::Waypoint))]),
        bind("d, l, r, R, f", "tool: pen, line, rectangle, solid rectangle, fill", Some(("d/l/r/f", "tool")), &[Edit],
            &[(key('d'), Action::Tool(Tool::Pen)), (key('l'), Action::Tool(Tool::Line)), (key('r'), Action::Tool(Tool::Rectangle)),
              (key('R'), Action::Tool(Tool::Block)), (key('f'), Action::Tool(Tool::Fill))]),
        bind("Shift-arrows", "paint while moving", None, &[Edit],
            &[(Shift(Up), Action::Drag(Dir::N)), (Shift(Right), Action::Drag(Dir::E)),
              (Shift(Down), Action::Drag(Dir::S)), (Shift(Left), Action::Drag(Dir::W))]),
        bind("< > { }", "make the map narrower, wider, shorter, taller", None, &[Edit],
            &[(key('<'), Action::Resize(Dir::W)), (key('>'), Action::Resize(Dir::E)),
              (key('{'), Action::Resize(Dir::N)), (key('}'), Action::Resize(Dir::S))]),
        bind("s, Ctrl-S", "save the file", Some(("s", "save")), &[Edit], &[(key('s'), Action::Save), (Ctrl('s'), Action::Save)]),
        bind("S", "save as a new level file, and go on with that", None, &[Edit], &[(key('S'), Action::SaveCopy)]),
    ]),
    ("Heat map", &[
        bind("Enter", "open the run from the cursor's tile", Some(("enter", "open run")), &[Heat], &[(Plain(Enter), Action::Confirm)]),
        bind("n, b", "the next or previous of the worst starts", Some(("n/b", "worst starts")), &[Heat],
            &[(key('n'), Action::Worst(On)), (key('b'), Action::Worst(Back))]),
    ]),
    ("Time", &[
        bind("space, F5, .", "play or pause; at the end, play again", Some(("space", "play")), &[Watch, Inside],
            &[(key(' '), Action::Play), (Plain(F(5)), Action::Play), (key('.'), Action::Play)]),
        bind("n, b", "one tick on, one tick back", Some(("n/b", "step")), RUN, &[(key('n'), Action::Step(On)), (key('b'), Action::Step(Back))]),
        bind("PageDown", "on; playing, to the outcome; there, the next level", Some(("PgDn", "next level")), &[Watch, Inside, Predict],
            &[(Plain(PageDown), Action::Click(On))]),
        bind("PageUp", "back; at tick 0, the previous level", None, &[Watch, Inside, Predict], &[(Plain(PageUp), Action::Click(Back))]),
        bind("Home, End", "tick 0, the outcome", None, &[Watch, Inside, Edit], &[(Plain(Home), Action::Start), (Plain(End), Action::Outcome)]),
        bind("g", "go to a tick by its number", None, &[Watch], &[(key('g'), Action::GoTo)]),
        bind("N, B", "the next or previous change of state", None, &[Watch], &[(key('N'), Action::Change(On)), (key('B'), Action::Change(Back))]),
        bind("+, -", "faster, slower", None, &[Watch, Inside],
            &[(key('+'), Action::Speed(On)), (key('='), Action::Speed(On)), (key('-'), Action::Speed(Back))]),
    ]),
    ("What if", &[
        bind("arrows", "move the player or the cursor, or guess", Some(("arrows", "player")), &[Watch, Predict, Cursor], ARROWS),
        bind("1 to 9", "the same as on a keypad, with diagonals; 5 stands", None, &[Watch, Predict], KEYPAD),
        bind("[, ]", "the previous or next level", Some(("[ ]", "level")), &[Watch, Predict, Heat],
            &[(key('['), Action::Level(Back)), (key(']'), Action::Level(On))]),
        bind("l", "the list of levels", None, &[Watch], &[(key('l'), Action::Levels)]),
        bind("Tab, Shift-Tab", "the next or previous mover", Some(("tab", "mover")), &[Watch, Predict, Heat, Edit],
            &[(Plain(Tab), Action::Mover(On)), (Plain(BackTab), Action::Mover(Back))]),
        bind("m", "the menu of movers, options, panes and settings", Some(("m", "menu")), &[Watch, Heat, Edit], &[(key('m'), Action::Menu)]),
        bind("f", "focus the next pane", Some(("f", "focus")), &[Watch, Predict, Heat], &[(key('f'), Action::Focus)]),
        bind("v", "a table of how each pane's run ends", None, &[Watch], &[(key('v'), Action::Compare)]),
        bind("r", "restart with the level's own route", None, &[Watch], &[(key('r'), Action::Restart)]),
        bind("u", "undo an edit, a setting or the player's moves", Some(("u", "undo")), &[Watch, Heat, Edit], &[(key('u'), Action::Undo)]),
        bind("s", "save this run as a new level file", None, &[Watch], &[(key('s'), Action::SaveRun)]),
    ]),
    ("Study", &[
        bind("i", "step inside a search, or the building of a table", Some(("i", "inside")), &[Watch, Inside], &[(key('i'), Action::Inside)]),
        bind("p", "predict: hide the decision and guess it", Some(("p", "predict")), &[Watch, Predict], &[(key('p'), Action::Predict)]),
        bind("space, F5, .", "while predicting, show the answer and then go on", Some(("space", "show")), &[Predict],
            &[(key(' '), Action::Click(On)), (Plain(F(5)), Action::Click(On)), (key('.'), Action::Click(On))]),
        bind("c", "a cursor that inspects tiles", Some(("c", "inspect")), &[Watch, Inside, Predict], &[(key('c'), Action::Inspect)]),
        bind("h", "heat map: the mover run from every tile", Some(("h", "heat")), &[Watch, Heat, Edit], &[(key('h'), Action::Heat)]),
        bind("e", "edit the level", Some(("e", "edit")), &[Watch, Heat, Edit], &[(key('e'), Action::Edit)]),
    ]),
    ("View", &[
        bind("o", "choose the overlays", None, MAP, &[(key('o'), Action::Overlays)]),
        bind("z, Z", "zoom out, zoom in", Some(("z", "zoom")), MAP, &[(key('z'), Action::Zoom(On)), (key('Z'), Action::Zoom(Back))]),
        bind("Shift-arrows", "scroll a large map", None, &[Watch, Inside, Predict, Heat],
            &[(Shift(Up), Action::Scroll(Dir::N)), (Shift(Right), Action::Scroll(Dir::E)),
              (Shift(Down), Action::Scroll(Dir::S)), (Shift(Left), Action::Scroll(Dir::W))]),
        bind("F", "follow the troll again, at the usual zoom", None, MAP, &[(key('F'), Action::Follow)]),
        bind("t", "the next theme", None, MAP, &[(key('t'), Action::Theme)]),
    ]),
    ("Menus", &[
        bind("Up, Down", "choose a row", Some(("↑↓", "choose")), &[Dialog], &[(Plain(Up), Action::Select(Back)), (Plain(Down), Action::Select(On))]),
        bind("PageUp, PageDown", "ten rows at a time", None, &[Dialog], &[(Plain(PageUp), Action::Leaf(Back)), (Plain(PageDown), Action::Leaf(On))]),
        bind("Left, Right, space", "change the value", Some(("←→", "change")), &[Dialog],
            &[(Plain(Left), Action::Adjust(Back)), (Plain(Right), Action::Adjust(On)), (key(' '), Action::Adjust(On))]),
        bind("0 to 9, -, .", "type a number", Some(("0-9", "type")), &[Dialog],
            &[digit('0'), digit('1'), digit('2'), digit('3'), digit('4'), digit('5'), digit('6'), digit('7'), digit('8'), digit('9'),
              digit('-'), digit('.')]),
        bind("Backspace", "take back a digit", None, &[Dialog], &[(Plain(Backspace), Action::Erase)]),
        bind("Enter, m", "accept", Some(("enter", "accept")), &[Dialog], &[(Plain(Enter), Action::Confirm), (key('m'), Action::Confirm)]),
        bind("y, n", "answer a question", Some(("y/n", "answer")), &[Question], &[(key('y'), Action::Yes), (key('n'), Action::Back)]),
    ]),
    ("Always", &[
        bind("Esc", "close or go back; it never quits", Some(("esc", "back")), EVERYWHERE, &[(Plain(Esc), Action::Back)]),
        bind("?", "help", Some(("?", "help")), &[Watch, Inside, Predict, Heat, Edit, Dialog], &[(key('?'), Action::Help)]),
        bind("q, Ctrl-C", "quit", Some(("q", "quit")), EVERYWHERE, &[(key('q'), Action::Quit), (Ctrl('c'), Action::Interrupt)]),
        bind("Ctrl-Z", "suspend", None, EVERYWHERE, &[(Ctrl('z'), Action::Suspend)]),
    ]),
];

impl Key {
    /// None for a release, or a chord that the table can't hold.
    pub fn of(event: KeyEvent) -> Option<Self> {
        let has = |modifier| event.modifiers.contains(modifier);
        match (event.code, has(KeyModifiers::CONTROL), has(KeyModifiers::ALT)) {
            _ if event.kind == KeyEventKind::Release => None,
            (Char(c), true, false) => Some(Ctrl(c.to_ascii_lowercase())),
            (Up | Down | Left | Right, ..) if has(KeyModifiers::SHIFT) => Some(Shift(event.code)),
            (Tab, ..) if has(KeyModifiers::SHIFT) => Some(Plain(BackTab)),
            // Windows reports AltGr, which many keyboards need for `[` and `#`, as Ctrl and Alt.
            (code, ..) => Some(Plain(code)),
        }
    }

    /// What it does in the first of `places` that gives it a meaning.
    pub fn action(self, places: &[Place]) -> Option<Action> {
        let mut keys =
            places.iter().flat_map(|&place| bindings_in(place)).flat_map(|binding| binding.keys);
        keys.find(|(key, _)| *key == self).map(|&(_, action)| action)
    }
}

impl Binding {
    pub fn works_in(&self, places: &[Place]) -> bool {
        self.places.iter().any(|place| places.contains(place))
    }
}

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings)
}

fn bindings_in(place: Place) -> impl Iterator<Item = &'static Binding> {
    bindings().filter(move |binding| binding.works_in(&[place]))
}

/// The table in Markdown, which a test compares with the docs.
pub fn key_table() -> String {
    let mut lines = vec!["| where | keys | action |".to_owned(), "|---|---|---|".to_owned()];
    let (modes, rest) = GROUPS.split_at(2);
    for (heading, bindings) in rest.iter().chain(modes) {
        let headings = std::iter::once(*heading).chain(std::iter::repeat(""));
        let row = |(heading, binding): (&str, &Binding)| {
            format!("| {heading} | `{}` | {} |", binding.name, binding.help)
        };
        lines.extend(headings.zip(*bindings).map(row));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice_in_one_place() {
        for &place in EVERYWHERE.iter().chain(&[Cursor]) {
            let keys: Vec<Key> =
                bindings_in(place).flat_map(|binding| binding.keys).map(|&(key, _)| key).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} in {place:?}");
            }
        }
    }

    #[test]
    fn keys_are_the_same_from_any_terminal() {
        let of = |code, modifiers| Key::of(KeyEvent::new(code, modifiers));
        assert_eq!(of(Char('N'), KeyModifiers::SHIFT), Some(key('N')));
        assert_eq!(of(Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT), Some(key('[')));
        assert_eq!(of(F(5), KeyModifiers::SHIFT), Some(Plain(F(5))));
        let release = KeyEvent::new_with_kind(Char('n'), KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::of(release), None);
    }
}
