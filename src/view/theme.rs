//! Colours, named by the part that they play.
//!
//! The troll is orange and the player blue, a pair that stays apart in every common kind of colour
//! blindness. No meaning rests on colour alone: `mono` shows everything with none.

use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Dark,
    Light,
    /// For projectors.
    Contrast,
    Mono,
}

impl Theme {
    pub const ALL: [Self; 4] = [Self::Dark, Self::Light, Self::Contrast, Self::Mono];

    pub const fn name(self) -> &'static str {
        ["dark", "light", "contrast", "mono"][self as usize]
    }

    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// A theme, and what the terminal can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    /// Otherwise the 256 colours of xterm.
    pub true_colour: bool,
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Page,
    Text,
    Dim,
    Border,
    Accent,
    Good,
    Bad,
    Troll,
    Player,
    Node,
    /// Text on any of the six above.
    OnChip,
    Floor,
    OtherFloor,
    Wall,
    /// Zoomed out: a patch that is partly wall.
    Rubble,
    Forest,
    Tree,
    Road,
    Gravel,
    Swamp,
    Reed,
    Water,
    Wave,
    Next,
    Footprint,
    Link,
    Expanded,
    Frontier,
    FreshCrumb,
    Crumb,
    StaleCrumb,
    /// A heat map's catches, from the most direct to the most roundabout.
    Direct,
    Detour,
    LongDetour,
}

/// A colour as RGB, and as the nearest of the 256 that keeps it apart from its neighbours.
type Swatch = (u32, u8);

impl Ink {
    /// In the dark, light and contrast themes.
    #[rustfmt::skip]
    const fn swatches(self) -> [Swatch; 3] {
        match self {
            Self::Page       => [(0x14_161b, 233), (0xfb_faf6, 231), (0xff_ffff, 231)],
            Self::Text       => [(0xe2_e6ee, 254), (0x22_262e, 235), (0x00_0000,  16)],
            Self::Dim        => [(0x8d_96a7, 246), (0x66_6c78, 242), (0x40_4040, 238)],
            Self::Border     => [(0x4a_5160, 239), (0xb4_b6ba, 249), (0x00_0000,  16)],
            Self::Accent     => [(0xf7_dc5c, 221), (0x86_5c00,  94), (0x7a_3d00,  94)],
            Self::Good       => [(0x4a_d6b0,  79), (0x00_7560,  29), (0x00_5f4b,  23)],
            Self::Bad        => [(0xff_7aa8, 211), (0xb8_1c5c, 161), (0xa8_0050, 125)],
            Self::Troll      => [(0xff_8c2e, 208), (0xd0_4f00, 166), (0xd8_3c00, 166)],
            Self::Player     => [(0x62_bdf5,  75), (0x00_66c0,  26), (0x00_38d8,  20)],
            Self::Node       => [(0xc9_a2f5, 183), (0x74_42b0,  97), (0x62_00a8,  55)],
            Self::OnChip     => [(0x10_1014,  16), (0xff_ffff, 231), (0xff_ffff, 231)],
            Self::Floor      => [(0x22_262f, 235), (0xf1_eee4, 255), (0xff_ffff, 231)],
            Self::OtherFloor => [(0x26_2b35, 235), (0xeb_e7db, 255), (0xf0_f0f0, 255)],
            Self::Wall       => [(0x66_6f82, 243), (0x7c_8190, 244), (0x1c_1c1c, 234)],
            Self::Rubble     => [(0x42_4957, 239), (0xb9_b9ba, 249), (0x94_9494, 246)],
            Self::Forest     => [(0x18_3324, 233), (0xc4_dcbc, 151), (0x1c_5a2c,  22)],
            Self::Tree       => [(0x3c_7552,  65), (0x5c_9060,  65), (0x7c_c088, 108)],
            Self::Road       => [(0x4a_4030, 238), (0xdf_cba0, 187), (0xe0_c890, 186)],
            Self::Gravel     => [(0x6b_5c42, 137), (0xc4_ac7a, 180), (0xa8_8c48, 137)],
            Self::Swamp      => [(0x34_3a1a,  58), (0xd2_d494, 186), (0xb8_c860, 149)],
            Self::Reed       => [(0x94_a044, 149), (0x6c_7420,  64), (0x38_4800,  58)],
            Self::Water      => [(0x17_3553,  24), (0xb8_d8f0, 153), (0x98_d0ff, 117)],
            Self::Wave       => [(0x4c_88c2,  68), (0x4c_88c2,  68), (0x00_50a0,  25)],
            Self::Next       => [(0x6e_5c14,  94), (0xff_dd66, 221), (0xff_e000, 220)],
            Self::Footprint  => [(0xc0_7438, 173), (0xc8_7840, 173), (0xd8_3c00, 166)],
            Self::Link       => [(0x9c_84c8, 140), (0xa8_90cc, 140), (0x90_60c8,  98)],
            Self::Expanded   => [(0x2c_3a5c,  17), (0xd0_d8f2, 189), (0xc4_ccff, 189)],
            Self::Frontier   => [(0x1c_5f58,  23), (0x9c_e0cc, 122), (0x70_e8c8,  86)],
            Self::FreshCrumb => [(0xd8_f0ff, 195), (0x00_4890,  25), (0x00_2090,  18)],
            Self::Crumb      => [(0x7c_b4dc,  74), (0x38_80c0,  32), (0x20_58d8,  26)],
            Self::StaleCrumb => [(0x56_7c9c,  67), (0x78_a4cc,  74), (0x58_88e0,  68)],
            Self::Direct     => [(0x18_3450,  17), (0xdc_ecf8, 195), (0xe0_f0ff, 195)],
            Self::Detour     => [(0x1f_5078,  24), (0xb0_d4f0, 153), (0xb0_d8ff, 153)],
            Self::LongDetour => [(0x3c_88c4,  32), (0x58_9cd8,  75), (0x58_98ff,  69)],
        }
    }
}

impl Look {
    pub const fn has_colour(self) -> bool {
        !matches!(self.theme, Theme::Mono)
    }

    /// In `mono`, the terminal's own colour.
    pub const fn colour(self, ink: Ink) -> Color {
        if !self.has_colour() {
            return Color::Reset;
        }
        let (rgb, index) = ink.swatches()[self.theme as usize];
        if self.true_colour { Color::from_u32(rgb) } else { Color::Indexed(index) }
    }

    /// Text in that ink, on whatever is behind it.
    pub const fn text(self, ink: Ink) -> Style {
        let style = Style::new().fg(self.colour(ink));
        match (self.theme, ink) {
            (Theme::Mono, Ink::Dim | Ink::Border | Ink::Tree) => style.add_modifier(Modifier::DIM),
            _ => style.remove_modifier(Modifier::DIM),
        }
    }

    pub const fn strong(self, ink: Ink) -> Style {
        Style::new()
            .fg(self.colour(ink))
            .add_modifier(Modifier::BOLD)
            .remove_modifier(Modifier::DIM)
    }

    /// Text on a patch of that ink: the loudest style there is.
    pub const fn chip(self, ink: Ink) -> Style {
        let style = self.strong(Ink::OnChip).bg(self.colour(ink));
        if self.has_colour() { style } else { style.add_modifier(Modifier::REVERSED) }
    }

    pub const fn page(self) -> Style {
        self.text(Ink::Text).bg(self.colour(Ink::Page))
    }
}
