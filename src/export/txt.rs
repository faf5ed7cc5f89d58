//! A still as plain text.

use super::Picture;

pub fn encode(picture: &Picture) -> String {
    let mut text = String::new();
    for row in picture.rows() {
        let line: String = row.map(|(_, cell)| cell.symbol.as_str()).collect();
        text.push_str(line.trim_end());
        text.push('\n');
    }
    text
}
