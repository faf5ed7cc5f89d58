//! The kinds of file that can be written.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Svg,
    Txt,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Gif, Self::Png, Self::Svg, Self::Txt];

    pub const fn extension(self) -> &'static str {
        ["gif", "png", "svg", "txt"][self as usize]
    }

    /// By the extension, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}
