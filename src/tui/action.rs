//! Everything that a key can ask for.

use crate::grid::Dir;
use crate::view::{Brush, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play,
    Step(Way),
    /// A clicker's two main keys, which must carry a whole lesson.
    Click(Way),
    Start,
    Outcome,
    GoTo,
    Change(Way),
    Speed(Way),

    /// A direction, or none to stand: the player's move, a guess, or a move of the cursor.
    Point(Option<Dir>),
    Restart,
    Level(Way),
    Levels,
    Mover(Way),
    Menu,
    Focus,
    Compare,
    Undo,
    SaveRun,

    Inside,
    Predict,
    Inspect,
    Overlays,
    Zoom(Way),
    Scroll(Dir),
    Follow,
    Theme,

    Heat,
    Worst(Way),
    Edit,
    Brush(Brush),
    /// Picks the brush and paints with it at once.
    Type(Brush),
    Tool(Tool),
    /// Paints while moving the cursor.
    Drag(Dir),
    /// Moves the right or the bottom edge.
    Resize(Dir),
    Save,
    SaveCopy,

    Select(Way),
    Leaf(Way),
    Adjust(Way),
    /// A character of a number.
    Digit(char),
    Erase,
    Yes,

    Confirm,
    Back,
    Help,
    Suspend,
    Quit,
    /// Quits even from the question about unsaved edits.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    On,
    Back,
}

impl Way {
    pub const fn sign(self) -> isize {
        match self {
            Self::On => 1,
            Self::Back => -1,
        }
    }

    /// The next of `count` places after `index`, going round at the ends.
    pub const fn round(self, index: usize, count: usize) -> usize {
        if count == 0 { 0 } else { (index + count).wrapping_add_signed(self.sign()) % count }
    }

    /// `steps` places on from `index`, stopping at 0 and at `last`.
    pub fn within(self, index: usize, steps: usize, last: usize) -> usize {
        index.saturating_add_signed(self.sign() * steps as isize).min(last)
    }
}
