//! What each character of a sheet means.

use std::collections::BTreeMap;

use super::sheet::Sheet;
use crate::level::model::capital;
use crate::level::{Legend, Meaning};

pub(super) fn meanings(sheet: &Sheet, legend: &Legend) -> Legend {
    let mut letters = BTreeMap::<char, usize>::new();
    for (&glyph, uses) in &sheet.uses {
        *letters.entry(capital(glyph)).or_default() += uses.count;
    }
    let mut meanings = Legend::default();
    for &glyph in sheet.uses.keys() {
        let named =
            (glyph.is_alphabetic() && letters[&capital(glyph)] == 1).then_some(Meaning::Waypoint);
        if let Some(meaning) = legend.get(glyph).or(Meaning::in_level_file(glyph)).or(named) {
            meanings.insert(glyph, meaning);
        }
    }
    meanings
}
