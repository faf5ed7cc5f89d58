//! What layers, tiles, objects and greys mean, and the questions where that is in doubt.

use trollpath::internals::level::{self, Key};

use super::*;
use crate::support::{all_levels, flags};

/// The picture that each choice gives, with no further question.
#[track_caller]
pub fn choices(file: impl AsRef<[u8]>, given: &[(Key, &str)]) -> Vec<String> {
    let (file, given) = (file.as_ref(), flags(given));
    let first = formats::read(file, &given).unwrap().remove(0);
    let error = first.map(|level| picture(&level)).unwrap_err();
    error.choices.iter().map(|it| picture(&all_levels(file, &it.added_to(&given))[0])).collect()
}

#[track_caller]
fn with_legend(file: impl AsRef<[u8]>, legend: &str) -> Level {
    all_levels(file.as_ref(), &flags(&[(Key::Legend, legend)])).remove(0)
}

pub fn objects(layer: &str, names: &[&str]) -> String {
    let object = |(x, name)| format!(r#"<object name="{name}" x="{x}" width="16" height="16"/>"#);
    let objects: String = (0..).step_by(16).zip(names).map(object).collect();
    format!("<objectgroup name=\"{layer}\">{objects}</objectgroup>")
}

#[test]
fn a_layer_that_may_hold_walls_is_a_question_if_it_would_add_any() {
    for name in ["Wall tops", "Secret walls", "Obstacles"] {
        let file = tmx(&(dot("Walls", 0) + &dot(name, 1)));
        assert_eq!(choices(file, &[]), ["##../..../....", "#.../..../...."], "{name}");
        assert_eq!(seen(tmx(&(dot("Walls", 0) + &dot(name, 0)))), "#.../..../....");
    }
    let file = tmx(&[dot("Rock", 0), dot("Ice, thin", 1), dot("Moss", 2)].concat());
    let tops = ["###.", "#...", ".#..", "..#.", "##..", "#.#."];
    assert_eq!(choices(&file, &[]), tops.map(|top| format!("{top}/..../....")));
    assert_eq!(seen_in(&file, "rock, Moss"), "#.#./..../....");
    assert_eq!(seen_in(&file, "Ice, thin"), ".#../..../....");
}

#[test]
fn a_fully_painted_layer_asks_which_tile_is_the_floor() {
    let ids = [7, 7, 4, 7, 7, 7, 4, 7, 7, 7, 7, 7];
    for name in ["Terrain", "Walls"] {
        assert_eq!(choices(tmx(&layer(name, &ids)), &[]), ["..#./..#./....", "##.#/##.#/####"]);
    }
    assert_eq!(picture(&with_legend(tmx(&layer("Terrain", &ids)), "7=floor")), "..#./..#./....");
    assert_eq!(choices(tmx(&(layer("Ground", &ids) + &dot("Rock", 0))), &[])[0], "#.../..../....");
}

#[test]
fn tiles_that_are_marked_as_solid_are_walls_in_a_layer_of_any_name() {
    let ids = [1, 2, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    let set = r#"<tileset firstgid="1">
        <tile id="1"><properties><property name="collides" value="true"/></properties></tile>
        <tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>"#;
    assert_eq!(seen(tmx(&format!("{set}{}", layer("World", &ids)))), ".##./..../....");
    let tiles = json!([{"id": 1, "properties": [{"name": "isSolid", "value": true}]},
        {"id": 2, "objectgroup": {"objects": [{}]}}]);
    let file = tmj(&json!([{"name": "World", "data": ids}]));
    let file = file.replace(r#""source": "missing.tsj""#, &format!("\"tiles\": {tiles}"));
    assert_eq!(seen(file), ".##./..../....");

    let some = [1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let mixed = tmx(&format!("{set}{}", layer("Walls", &some)));
    assert_eq!(choices(mixed, &[]), ["##../..../....", ".#../..../...."]);
    let props = tmx(&format!("{set}{}{}", dot("Walls", 3), layer("Decor", &some)));
    assert_eq!(choices(props, &[]), [".#.#/..../....", "...#/..../...."]);
    let marked = layer("Collisions", &[2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(seen(tmx(&format!("{set}{marked}{}", dot("Walls", 3)))), "#.../..../....");
}

#[test]
fn an_objects_layer_decides_before_its_name() {
    for (layer, names, top) in [
        ("Collisions", &["guard rail", "door"][..], "##.."),
        ("Enemies", &["Goblin", "Gold golem", "goblin path"], "TT.."),
        ("Player", &["lamp", "hero"], ".P.."),
        ("Boss room", &["pillar", "chest"], ".$.."),
        ("Spawn points", &["enemy", "player"], "TP.."),
        ("Things", &["stone wall", "wall lamp"], "#..."),
    ] {
        assert_eq!(&seen(tmx(&(objects(layer, names) + OPEN)))[..4], top, "{layer}");
    }
    for (layer, value, top) in [("Props", "true", "#..."), ("Walls", "false", "....")] {
        let solid = format!(
            r#"><properties><property name="solid" value="{value}"/></properties></object>"#
        );
        let file = tmx(&(objects(layer, &["crate"]).replace("/>", &solid) + OPEN));
        assert_eq!(&seen(file)[..4], top, "{layer}");
    }
    let file = tmx(&(objects("Doors", &["key"]) + OPEN));
    assert_eq!(choices(file, &[]), ["k.../..../....", "+.../..../...."]);
}

#[test]
fn a_legend_names_objects_and_the_level_can_be_written() {
    let things = objects("Things", &["Skeleton 2", "Spike Pit", "enemy", "key"]);
    let level = with_legend(tmx(&(things + OPEN)), "skeleton=troll spike_pit=wall ENEMY=floor");
    assert_eq!(picture(&level), "T#.k/..../....");
    assert_eq!(&seen(level::write(&level))[..4], "T#.k");
    let file = tmx(&layer("Walls", &IDS));
    assert_eq!(picture(&with_legend(file, "7=water 2=floor 19=floor")), "#..≈/...#/#...");
}

#[test]
fn ldtk_layers_count_by_their_values_and_join_on_the_finest_grid() {
    let cells = [6, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let plain = ldtk_layer("IntGrid", "IntGrid", 16, json!({"intGridCsv": cells}));
    assert_eq!(seen(ldtk(&[plain])), "#≈../..../....");

    let fine: Vec<_> = (0..48).map(|index| u32::from(index == 47)).collect();
    let fine = ldtk_layer("Inner_walls", "IntGrid", 8, json!({"intGridCsv": fine}));
    let tiles = json!({"autoLayerTiles": [{"px": [32, 0], "t": 0}]});
    let picture = seen(ldtk(&[int_grid(cells), fine, ldtk_layer("Walls", "AutoLayer", 16, tiles)]));
    assert_eq!(picture, "##≈≈..../##≈≈..../......../......../......../.......#");

    let grouped = ldtk(&[int_grid([4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])])
        .replace(r#""identifier":"grass""#, r#""identifier":"grass","groupUid":1"#)
        .replace(r#""uid":5"#, r#""uid":5,"intGridValuesGroups":[{"uid":1,"identifier":"walls"}]"#);
    assert_eq!(seen(grouped), "#.../..../....");
}

#[test]
fn a_third_grey_is_a_question() {
    let robot = "P2 3 1 255 0 205 254";
    assert_eq!(choices(robot, &[]), ["##.", "#.."]);
    assert_eq!(choices("P2 2 1 255 205 254", &[]), ["#.", ".."]);
    assert_eq!(choices("P2 3 1 2 0 1 2", &[]), ["##.", "#.."]);
    assert_eq!(choices(b"P5 3 1 65535\n\0\0\xcd\0\xff\xff", &[]), ["##.", "#.."]);
    assert_eq!(choices("P2 4 1 255 0 127 128 255", &[]), ["##..", "###.", "#...", "#.#."]);
    assert_eq!(choices("P3 3 1 1  0 0 0  1 0 0  1 1 1", &[]), ["##.", "#.."]);
    assert_eq!(choices("P2 4 1 255 0 3 252 255", &[])[0], "##..");
    assert_eq!(choices("P2 3 1 255 0 250 255", &[]), ["##.", "#.."]);
    assert_eq!(choices("P2 4 1 255 0 1 2 255", &[]), ["###.", "#...", "#.#.", "##.."]);
    for (legend, expected) in [
        ("205=water", "#≈."),
        ("0=floor 205=wall 254=wall", ".##"),
        ("0=wall 1=floor", ".##"),
        ("0=floor 1=wall 205=wall", "##."),
    ] {
        assert_eq!(picture(&with_legend(robot, legend)), expected, "{legend}");
    }
}

#[test]
fn an_image_with_only_dark_colours_asks_which_is_the_wall() {
    // The red and the green are equally bright.
    for image in ["P2 3 1 255 0 1 1", "P3 3 1 255  255 0 0  0 130 0  0 130 0"] {
        refused(image, "which colour is the wall");
        assert_eq!(choices(image, &[]), ["#..", ".##"], "{image}");
    }
}

#[test]
fn a_painted_layer_with_a_few_empty_cells_still_asks() {
    let ids = [0, 4, 4, 4, 4, 7, 7, 4, 4, 4, 4, 4];
    let markers =
        things(r#"<object name="enemy" x="24" y="24"/><object name="hero" x="40" y="24"/>"#);
    for name in ["Walls", "Terrain"] {
        let first = |file: &str, given| choices(tmx(file), given).remove(0);
        assert_eq!(first(&(layer(name, &ids) + &markers), &[]), "####/#TP#/####");
        assert_eq!(first(&layer(name, &ids), &[]), "####/#..#/####");
    }
    let sparse = layer("Walls", &[4, 0, 0, 0, 0, 7, 7, 0, 0, 0, 0, 0]) + &markers;
    refused(tmx(&sparse), "under the player or the trolls");
    assert!(choices(tmx(&sparse), &[]).contains(&"#.../.TP./....".into()));
}

#[test]
fn every_choice_leaves_from_and_to_on_open_tiles() {
    let file = tmx(&layer("Terrain", &[5, 4, 4, 6, 4, 7, 8, 4, 4, 4, 4, 4]));
    let all = choices(file, &[(Key::From, "1,1"), (Key::To, "2,1")]);
    assert_eq!(all[0], "####/#..#/####");
    assert!(all.iter().all(|it| &it[6..8] == ".."), "{all:?}");
}

#[test]
fn where_only_the_floor_is_named_the_rest_may_be_walls() {
    let walkable = r#"><properties><property name="walkable" value="true"/></properties></tile>"#;
    for tile in [r#"type="floor"/>"#, walkable] {
        let set = format!(r#"<tileset firstgid="1"><tile id="6" {tile}</tileset>"#);
        for rest in [0, 4] {
            let ids = std::array::from_fn::<_, 12, _>(|at| if at == 5 { 7 } else { rest });
            let file = tmx(&format!("{set}{}", layer("Terrain", &ids)));
            assert_eq!(choices(file, &[])[0], "####/#.##/####", "{tile} {rest}");
        }
    }
}

#[test]
fn the_first_choice_has_the_layers_that_look_like_walls() {
    let layers =
        [objects("Things", &["coin"]), layer("Base", &[2; 12]), dot("Oak", 1), dot("Ice", 2)];
    assert_eq!(choices(tmx(&layers.concat()), &[])[0], "$##./..../....");
    let grid = |name, cell: usize| {
        let cells: Vec<_> = (0..12).map(|at| u32::from(at == cell)).collect();
        ldtk_layer(name, "IntGrid", 16, json!({"intGridCsv": cells, "layerDefUid": 9}))
    };
    let player = json!({"entityInstances": [entity("Player", [0, 0], [0.0; 2], [16, 16])]});
    let layers = [ldtk_layer("Entities", "Entities", 16, player), grid("A", 1), grid("B", 2)];
    assert_eq!(choices(ldtk(&layers[..2]), &[])[0], "P#../..../....");
    assert_eq!(choices(ldtk(&layers), &[])[0], "P##./..../....");
}

#[test]
fn an_oblique_map_is_a_square_grid_whose_offsets_lean() {
    let player = r#"<objectgroup offsetx="32" offsety="32"><object name="player" x="24" y="8"/>
        </objectgroup>"#;
    let file = tmx(&(layer("Walls", &IDS) + player));
    assert_eq!(seen(file.replace("\"orthogonal\"", "\"oblique\" skewx=\"8\"")), "##.#/...#/#.P.");
}
