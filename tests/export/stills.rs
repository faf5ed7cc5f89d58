//! PNG and SVG.

use std::collections::BTreeSet;

use trollpath::internals::view::{Ink, Theme};
use unicode_width::UnicodeWidthStr;

use crate::desk::{CORRIDOR, Desk, colour};

#[test]
fn each_theme_has_its_own_colours_in_both_formats() {
    let desk = Desk::with(CORRIDOR);
    for theme in [Theme::Dark, Theme::Light, Theme::Contrast] {
        let flags = format!("--at 2 --no-panel --scale 1 --theme {}", theme.name());
        desk.export(&format!("map.txt -o a.PNG {flags}"));
        desk.export(&format!("map.txt -o a.Svg {flags}"));
        let (image, text) = (desk.png("a.PNG"), desk.text("a.Svg"));
        let svg = roxmltree::Document::parse(&text).unwrap();
        let fills: BTreeSet<_> =
            svg.descendants().filter_map(|node| node.attribute("fill")).collect();
        assert_eq!(image.pixels.last(), Some(&colour(theme, Ink::Page)));
        for ink in [Ink::Page, Ink::Troll, Ink::Player, Ink::Wall] {
            let rgb @ [red, green, blue] = colour(theme, ink);
            assert!(image.pixels.contains(&rgb), "{theme:?} {ink:?}");
            assert!(
                fills.contains(&*format!("#{red:02x}{green:02x}{blue:02x}")),
                "{theme:?} {ink:?}"
            );
        }
    }
}

#[test]
fn mono_is_black_on_white_with_smooth_letters_and_evenly_grey_walls() {
    let desk = Desk::with(CORRIDOR);
    desk.export("map.txt -o a.png --theme mono --scale 1 --size 80x24");
    desk.export("map.txt -o a.txt");
    let image = desk.png("a.png");
    assert_eq!(image.pixels[0], [255; 3]);
    let shades: BTreeSet<_> = image.pixels.iter().collect();
    assert!(shades.len() > 50 && shades.iter().all(|[r, g, b]| r == g && g == b));

    let mut walls = 0;
    for (row, line) in desk.text("a.txt").lines().enumerate() {
        for (column, _) in line.chars().enumerate().filter(|&(_, c)| c == '▒') {
            assert_eq!(image.cell(column, row), [[180; 3]; 8 * 16]);
            walls += 1;
        }
    }
    assert!(walls > 30);
}

#[test]
fn the_pixels_follow_size_and_scale_or_else_fill_a_slide() {
    let desk = Desk::with(CORRIDOR);
    let said = desk.export("map.txt -o a.png --size 50x15 --scale 1.5");
    assert_eq!(desk.png("a.png").size(), (600, 360));
    assert!(said.out.starts_with("a.png: 50x15 cells, 600x360 pixels"), "{}", said.out);
    desk.export("map.txt -o a.png --size 120x24");
    assert_eq!(desk.png("a.png").size(), (1920, 768));
}

#[test]
fn wide_characters_leave_the_rest_of_their_row_in_place() {
    let header_cells = |title: &str| {
        let desk = Desk::with(&CORRIDOR.replace("Corridor", title));
        let said = desk.export("map.txt -o a.png --size 60x14 --scale 1");
        let image = desk.png("a.png");
        ((0..60).map(|column| image.cell(column, 0)).collect::<Vec<_>>(), said.err)
    };
    let (wide, warning) = header_cells("迷路 end");
    let (narrow, silence) = header_cells("Über end");
    assert_eq!(wide.iter().zip(&narrow).filter(|(a, b)| a != b).count(), 4);
    assert!(warning.contains("the font lacks `路迷`"), "{warning}");
    assert_eq!(silence, "");
}

#[test]
fn dots_are_drawn_as_shapes_at_the_lines_true_angle() {
    let desk = Desk::with("mover: line\n\nT.........\n..........\n..........\n.........P\n");
    let said = desk.export("map.txt -o a.png --at 0 --no-panel --scale 1");
    desk.export("map.txt -o a.svg --at 0 --no-panel");
    assert!(said.err.is_empty() && !desk.text("a.svg").contains(|c| ('⠁'..='⣿').contains(&c)));

    // The yellow of the line, left of the player and right of the next step.
    let (image, yellow) = (desk.png("a.png"), colour(Theme::Dark, Ink::Accent));
    let (width, height) = image.size();
    let height_at = |x: usize| {
        let mut places = (3 * 16..height - 4 * 16).flat_map(|y| (x..x + 8).map(move |x| (x, y)));
        places.find(|&(x, y)| image.pixels[y * width + x] == yellow).unwrap().1 as f64
    };
    let (left, right) = (width * 3 / 10, width * 8 / 10);
    let slope = (height_at(right) - height_at(left)) / (right - left) as f64;
    assert!((slope - 3.0 / 9.0).abs() < 0.03, "{slope}");
}

#[test]
fn markup_in_a_title_stays_text() {
    const TITLE: &str = "<b>&amp; \"it's\" ]]> </svg>";
    let desk = Desk::with(&CORRIDOR.replace("Corridor", &format!("{TITLE}\u{ffff}")));
    desk.export("map.txt -o a.svg");
    let text = desk.text("a.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let tags: BTreeSet<_> = svg.descendants().map(|node| node.tag_name().name()).collect();
    assert_eq!(tags, BTreeSet::from(["", "g", "path", "rect", "svg", "text", "tspan"]));
    let words: String =
        svg.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect();
    assert!(words.contains(&format!("{TITLE}\u{fffd}")), "{words}");
    assert!(svg.descendants().any(|node| node.attribute("font-weight") == Some("bold")));
}

#[test]
fn the_svg_puts_each_character_on_the_cell_that_the_text_does() {
    let desk = Desk::with(&CORRIDOR.replace("Corridor", "迷路 maze"));
    desk.export("map.txt -o a.svg --at 3 --theme mono --scale 1 --size 80x24");
    desk.export("map.txt -o a.txt --at 3");

    let mut expected = BTreeSet::new();
    for (row, line) in desk.text("a.txt").lines().enumerate() {
        let is_letter = |c: char| c != ' ' && !('\u{2500}'..='\u{259f}').contains(&c);
        for (at, letter) in line.match_indices(is_letter) {
            expected.insert((row, 8 * line[..at].width() + 4 * letter.width(), letter.to_owned()));
        }
    }
    let text = desk.text("a.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<usize>().unwrap();
    let found: BTreeSet<_> = svg
        .descendants()
        .filter(|node| node.has_tag_name("tspan") && node.text() != Some(" "))
        .map(|span| {
            (
                number(span.parent().unwrap(), "y") / 16,
                number(span, "x"),
                span.text().unwrap().to_owned(),
            )
        })
        .collect();
    assert!(found.len() > 100);
    assert_eq!(found, expected);
}
