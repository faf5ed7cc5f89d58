//! What each format's symbols mean by convention.

use super::sokoban;
use crate::grid::Tile;
use crate::level::cells::number;
use crate::level::legend::capital;
use crate::level::sheet::{Meanings, Sheet};
use crate::level::value::same_name;
use crate::level::{Format, Meaning, Symbol, Symbols};

/// The markers that courses use, as troll and player.
const PAIRS: [[char; 2]; 6] =
    [['S', 'E'], ['S', 'G'], ['S', 'F'], ['S', 'T'], ['S', 'M'], ['A', 'B']];
/// The level file's terrain, which is wall only in a maze that has a known pair of markers.
const TERRAIN: &str = "=~≈^";

/// One whole reading of a sheet's symbols.
#[derive(Clone, Default)]
pub(in crate::formats) struct Dialect {
    /// Never JSON, whose rows are in one of the others.
    pub format: Format,
    /// A symbol that isn't here means nothing.
    pub meanings: Meanings,
    /// The part of them that legends gave.
    pub stated: Meanings,
    /// Numbers that were read as wall for want of a better idea.
    pub unsure: Vec<char>,
    /// Whether it was chosen among others, and the meanings of one that is nearly as good.
    pub is_guess: bool,
    pub rival: Option<Meanings>,
}

/// The first format that fits. One that is `Maze` may yet turn out to be the level file's own.
pub(super) fn format_of(sheet: &Sheet, is_among_sokoban: bool) -> Format {
    let is_number = |glyph| value(sheet, glyph).is_some();
    let is_marker = |c: char| c.is_alphabetic() || c == '@' || c == '*';
    let numbers = sheet.count_where(is_number);
    let strays = sheet.count_where(|c| !is_number(c) && !is_marker(c) && c != ' ');
    let is_board =
        |c| sokoban::SYMBOLS.contains(c) || is_among_sokoban && sokoban::LETTERS.contains(c);
    if numbers * 2 >= sheet.count_where(is_marker).max(1)
        && strays * 10 <= numbers
        && !sheet.has('#')
        && (!sheet.has('.') || sheet.has('0'))
    {
        Format::Digits
    } else if sheet.fills_border('%', 3) && sheet.has('P') && !sheet.has('T') {
        Format::Pacman
    } else if sheet.glyphs().all(is_board) && (sheet.has('$') || is_among_sokoban) {
        Format::Sokoban
    } else {
        Format::Maze
    }
}

pub(super) fn value(sheet: &Sheet, glyph: char) -> Option<f64> {
    number(&sheet.name(glyph))
}

/// Whether it is wall wherever it stands.
pub(super) fn is_sure_wall(sheet: &Sheet, glyph: char) -> bool {
    "#%XW■█⬛🧱|".contains(glyph)
        || ('─'..='╿').contains(&glyph)
        || "+-".contains(glyph) && sheet.has('|')
}

/// Whether it has rooms of `|` and `-` in a void of spaces, with corridors of `#`.
pub(super) fn is_rogue(sheet: &Sheet) -> bool {
    "|.#".chars().all(|glyph| sheet.has(glyph))
        && (sheet.has('-') || sheet.has('+'))
        && !sheet.fills_border('#', 2)
        && sheet.count(' ') * 10 >= sheet.cells.len()
}

impl Dialect {
    /// Completes what is `stated` and `supposed`: each step defines only the symbols that are left.
    pub(super) fn new(
        sheet: &Sheet,
        format: Format,
        stated: &Meanings,
        supposed: Meanings,
    ) -> Self {
        let mut it = Self { format, meanings: supposed, stated: stated.clone(), ..Self::default() };
        it.meanings.extend(stated);
        match format {
            Format::MovingAi => {
                it.define(".GS".chars(), Meaning::FLOOR);
                it.define("@O".chars(), Meaning::WALL);
                it.define(['T'], Meaning::Tile(Tile::Tree));
                it.define(['W'], Meaning::Tile(Tile::Water));
                return it;
            }
            Format::Pacman => {
                it.define(['%'], Meaning::WALL);
                it.define(['o'], Meaning::FLOOR);
                it.define(['G'], Meaning::Troll);
                if !it.has(sheet, Meaning::Troll) {
                    it.define(['P'], Meaning::Troll);
                    it.define((!it.has(sheet, Meaning::Player)).then_some('.'), Meaning::Player);
                }
            }
            Format::Sokoban => {
                it.define("@+pP".chars(), Meaning::Player);
                it.define("$*-_bB".chars(), Meaning::FLOOR);
            }
            Format::Digits | Format::Costs | Format::Maze => {
                it.define_numbers(sheet);
                it.define_maze(sheet);
            }
            _ => {}
        }
        it.meanings.extend(it.as_level_file(sheet));
        it
    }

    pub fn meaning(&self, glyph: char) -> Option<Meaning> {
        self.meanings.get(&glyph).copied()
    }

    pub(super) fn symbols(&self, sheet: &Sheet) -> Symbols {
        let symbol = |glyph| {
            let (name, is_stated) = (sheet.name(glyph), self.stated.contains_key(&glyph));
            (
                glyph,
                Symbol { name, count: sheet.count(glyph), meaning: self.meaning(glyph), is_stated },
            )
        };
        sheet.glyphs().chain(self.stated.keys().copied()).map(symbol).collect()
    }

    pub(super) fn blocks(&self, glyph: char) -> bool {
        self.meaning(glyph).is_some_and(Meaning::blocks) && !self.depends_on_place(glyph)
    }

    pub(super) fn has(&self, sheet: &Sheet, meaning: Meaning) -> bool {
        sheet.glyphs().any(|glyph| self.meaning(glyph) == Some(meaning))
    }

    /// Whether `glyph` is floor in some places and wall in others: a Rogue door, or Sokoban's blank.
    pub fn depends_on_place(&self, glyph: char) -> bool {
        let is_rogue =
            [' ', '#'].map(|it| self.meaning(it)) == [Meaning::WALL, Meaning::FLOOR].map(Some);
        match self.format {
            Format::Maze => is_rogue && glyph == '+',
            format => format == Format::Sokoban && " -_".contains(glyph),
        }
    }

    /// Whether several of `glyph`, as the player, mean the nearest.
    pub(super) fn is_goal(&self, glyph: char) -> bool {
        "EGF".contains(capital(glyph)) || self.format == Format::Pacman && glyph == '.'
    }

    /// The symbols of the sheet that have no meaning.
    pub(super) fn undefined(&self, sheet: &Sheet) -> Vec<char> {
        sheet.glyphs().filter(|glyph| !self.meanings.contains_key(glyph)).collect()
    }

    fn define(&mut self, glyphs: impl IntoIterator<Item = char>, meaning: Meaning) {
        glyphs.into_iter().for_each(|glyph| _ = self.meanings.entry(glyph).or_insert(meaning));
    }

    /// What the level file would make of the symbols that have no meaning yet.
    fn as_level_file(&self, sheet: &Sheet) -> Meanings {
        let mut letters = std::collections::BTreeMap::<char, usize>::new();
        for letter in self.undefined(sheet).into_iter().filter(|glyph| glyph.is_alphabetic()) {
            *letters.entry(capital(letter)).or_default() += sheet.count(letter);
        }
        let waypoint =
            |glyph| (letters.get(&capital(glyph)) == Some(&1)).then_some(Meaning::Waypoint);
        let meaning = |glyph| Some((glyph, Meaning::in_level_file(glyph).or(waypoint(glyph))?));
        self.undefined(sheet).into_iter().filter_map(meaning).collect()
    }

    fn define_numbers(&mut self, sheet: &Sheet) {
        let numbers: Vec<_> =
            sheet.glyphs().filter(|&glyph| value(sheet, glyph).is_some()).collect();
        match self.format {
            Format::Maze => return self.define((!sheet.has('.')).then_some('0'), Meaning::FLOOR),
            Format::Costs => {
                for it in Tile::PRICED {
                    self.define([it.glyph()], Meaning::Tile(it));
                }
                self.define(sheet.named("-1"), Meaning::WALL);
                let has_walls = self.has(sheet, Meaning::WALL)
                    || sheet.glyphs().any(|it| is_sure_wall(sheet, it));
                self.define((!has_walls).then_some('0'), Meaning::WALL);
            }
            _ if numbers == ['1', '2'] => {
                self.define(['1'], Meaning::Tile(Tile::Road));
                self.define(['2'], Meaning::FLOOR);
            }
            _ => self.define(['1'], Meaning::WALL),
        }
        self.define(['0'], Meaning::FLOOR);
        self.unsure = numbers.into_iter().filter(|&glyph| self.meaning(glyph).is_none()).collect();
        self.define(self.unsure.clone(), Meaning::WALL);
    }

    fn define_maze(&mut self, sheet: &Sheet) {
        if self.format == Format::Maze && is_rogue(sheet) {
            self.define([' '], Meaning::WALL);
            self.define(['#'], Meaning::FLOOR);
        }
        let words =
            [("start", Meaning::Troll), ("goal", Meaning::Player), ("end", Meaning::Player)];
        let words: Vec<_> = Meaning::all().map(|it| (it.name(), it)).chain(words).collect();
        let makes_border = |glyph| sheet.count(glyph) >= 4 && sheet.fills_border(glyph, 1);
        for glyph in self.undefined(sheet) {
            let is_wall = match glyph {
                'X' | 'W' if self.format != Format::Costs => {
                    sheet.count(glyph) > 1 && sheet.uses[&glyph].on_border > 0
                }
                '-' | '▀'..='▟' => true,
                '.' | ' ' => false,
                // These are markers, unless they are all the walls that there are.
                '*' | '@' if !sheet.has('#') && !sheet.has('1') && sheet.count(glyph) >= 4 => {
                    !sheet.has('T')
                        || makes_border(glyph)
                        || sheet.count(glyph) * 5 >= sheet.cells.len()
                }
                '*' if sheet.height < 3 => false,
                _ => is_sure_wall(sheet, glyph) || !TERRAIN.contains(glyph) && makes_border(glyph),
            };
            let name = sheet.name(glyph);
            let word = words.iter().find(|(word, _)| same_name(&name, word)).map(|it| it.1);
            self.meanings.extend(word.or(is_wall.then_some(Meaning::WALL)).map(|it| (glyph, it)));
        }
        if let Some([troll, player]) = self.pair(sheet) {
            self.meanings.extend([(troll, Meaning::Troll), (player, Meaning::Player)]);
            self.define(TERRAIN.chars().filter(|&glyph| makes_border(glyph)), Meaning::WALL);
        }
    }

    /// The troll and the player, if a known pair is all the markers that there are.
    fn pair(&self, sheet: &Sheet) -> Option<[char; 2]> {
        let (free, plain) = (self.undefined(sheet), self.as_level_file(sheet));
        let is_marker = |&glyph: &char| {
            self.meaning(glyph).or(plain.get(&glyph).copied()).is_some_and(Meaning::is_marker)
        };
        let is_single = |glyph: &char| sheet.count(*glyph) == 1 && free.contains(glyph);
        let is_goals = |&glyph: &char| {
            self.is_goal(glyph) && sheet.count(glyph) <= 4.max(sheet.cells.len() / 8)
        };
        let pairs = match sheet.glyphs().filter(is_marker).collect::<Vec<_>>()[..] {
            [a, b] if [a, b].iter().all(is_single) => vec![[a, b], [b, a]],
            [a] if is_single(&a) => {
                free.iter().copied().filter(is_goals).map(|goal| [a, goal]).collect()
            }
            _ => return None,
        };
        PAIRS
            .iter()
            .find_map(|known| pairs.iter().copied().find(|pair| pair.map(capital) == *known))
    }
}
