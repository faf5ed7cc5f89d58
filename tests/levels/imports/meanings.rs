//! What the names of layers, tiles and objects mean, and which of them decides.

use super::questions::{choices, objects};
use super::*;

/// The top row of the level, or of each choice if the file asks.
#[track_caller]
fn tops(file: &str) -> Vec<String> {
    let all = read(file, None).map_or_else(|_| choices(file, &[]), |it| vec![picture(&it[0])]);
    all.iter().map(|it| it.chars().take(4).collect()).collect()
}

/// A tileset whose tile 1 is a wall, and whose tile 2 has that class and content.
fn tileset(class: &str, inside: &str) -> String {
    let tiles = format!(r#"<tile id="0" type="wall"/><tile id="1" type="{class}">{inside}</tile>"#);
    format!(r#"<tileset firstgid="1">{tiles}</tileset>"#)
}

fn second_tile(name: &str) -> String {
    layer(name, &[0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
}

fn values(name: &str, top: [u32; 4]) -> Value {
    ldtk_layer(name, "IntGrid", 16, json!({"intGridCsv": ([top, [0; 4], [0; 4]].concat())}))
}

#[test]
fn a_word_in_a_class_does_not_open_a_tile_among_collisions() {
    for (class, expected) in [
        ("guard_rail", &[".#.."][..]),
        ("road_block", &[".#.."]),
        ("not_walkable", &[".#.."]),
        ("gold_ore", &[".#..", ".$..", "...."]),
        ("bridge_railing", &[".#..", "...."]),
        ("dirt", &[".#..", "...."]),
        ("water_deep", &[".≈.."]),
    ] {
        assert_eq!(
            tops(&tmx(&(tileset(class, "") + &second_tile("Collisions")))),
            expected,
            "{class}"
        );
    }
    let collides = r#"<properties><property name="collides" value="true"/></properties>"#;
    for class in ["gold_ore", "gold", "guard"] {
        assert_eq!(tops(&tmx(&(tileset(class, collides) + &second_tile("World")))), [".#.."]);
    }
    let grouped = ldtk(&[values("Collisions", [4, 0, 0, 0])])
        .replace(r#""identifier":"grass""#, r#""identifier":"gold_ore","groupUid":1"#)
        .replace(r#""uid":5"#, r#""uid":5,"intGridValuesGroups":[{"uid":1,"identifier":"walls"}]"#);
    assert_eq!(tops(&grouped), ["#..."]);
}

#[test]
fn a_negated_wall_is_floor() {
    for name in ["no_collision", "NotSolid", "nonsolid"] {
        let file = ldtk(&[values("Collisions", [6, 4, 0, 0])]).replace("grass", name);
        assert_eq!(tops(&file), ["#..."], "{name}");
    }
}

#[test]
fn a_layer_counts_if_its_words_run_together_and_asks_if_they_are_misspelt() {
    let beside_walls = |name| tops(&tmx(&(dot("Walls", 0) + &dot(name, 1))));
    for name in ["collisionlayer", "innerwalls", "collisionboxes", "COLLISIONMAP", "walltiles"] {
        assert_eq!(beside_walls(name), ["##.."], "{name}");
    }
    for name in ["Collisons", "Colission", "Wals", "solidtiles", "wallthings"] {
        assert_eq!(beside_walls(name), ["##..", "#..."], "{name}");
    }
    for name in ["wallshadows", "nocollision", "Halls", "Wells", "Collections"] {
        assert_eq!(beside_walls(name), ["#..."], "{name}");
    }
}

#[test]
fn a_tag_decides_before_a_name() {
    for (name, tag, top) in [
        ("GateKeeper", "enemy", "T..."),
        ("GoldGolem", "enemy", "T..."),
        ("TreasureChest", "enemy", "$..."),
        ("Crate", "solid", "#..."),
        ("StoneGuard", "wall", "#..."),
        ("Player", "solid", "P..."),
        ("Exit", "trigger", ">..."),
    ] {
        let mut entity = entity(name, [0, 0], [0.0; 2], [16, 16]);
        entity["__tags"] = json!([tag]);
        let entities = ldtk_layer("Things", "Entities", 16, json!({"entityInstances": [entity]}));
        // A name that is nothing but another role makes it a question.
        let expected = if top == "$..." { vec![top, "T..."] } else { vec![top] };
        assert_eq!(tops(&ldtk(&[entities, int_grid([0; 12])])), expected, "{name}");
    }
}

#[test]
fn an_object_is_what_the_last_word_of_its_name_says() {
    for (layer, name, class, expected) in [
        ("Things", "", "Solid", &["#..."][..]),
        ("Things", "guard", "Obstacle", &["#..."]),
        ("Things", "wall_middle", "", &["#..."]),
        ("Things", "wall_mossy", "", &["#...", "...."]),
        ("Things", "SecretWall", "", &["...."]),
        ("Things", "Boss Room", "", &["...."]),
        ("Things", "player house", "", &["...."]),
        ("Things", "Boss Dragon", "", &["T...", "...."]),
        ("Things", "enemy_bat", "", &["T..."]),
        ("Things", "key_red", "", &["k..."]),
        ("Things", "Tower", "Enemy", &["T..."]),
        ("Things", "player", "Knight", &["P..."]),
        ("Things", "Town Guard", "NPC", &["....", "T..."]),
        ("Triggers", "Boss", "", &["....", "T..."]),
        ("Triggers", "PlayerStart", "", &["P..."]),
        ("Decorations", "troll statue", "", &["...."]),
    ] {
        let object = objects(layer, &[name]).replace("/>", &format!(r#" type="{class}"/>"#));
        assert_eq!(tops(&tmx(&(object + OPEN))), expected, "{name} {class}");
    }
    let file = tmx(&(objects("Things", &["Boss Dragon", "gold ore"]) + OPEN));
    assert_eq!(tops(&file), ["T$..", "....", ".$..", "T..."]);
}

#[test]
fn water_on_another_layer_is_a_question_unless_the_walls_cover_it() {
    let ground = layer("Ground", &[3, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]);
    let file = |wall| tmx(&[tileset("water", ""), ground.clone(), dot("Walls", wall)].concat());
    assert_eq!(tops(&file(0)), ["#≈..", "#..."]);
    assert_eq!(tops(&file(1)), [".#.."]);
    assert_eq!(tops(&tmx(&(dot("Walls", 0) + &dot("Water", 1)))), ["#≈..", "#..."]);
    let file = ldtk(&[values("Terrain", [0, 2, 0, 0]), values("Collisions", [6, 0, 0, 0])]);
    assert_eq!(tops(&file.replace("\"Wall\"", "\"stone\"")), ["#≈..", "#..."]);
}

#[test]
fn markers_may_be_painted_on_a_layer_of_their_own() {
    for (class, name, top) in [
        ("player", "Entities", "#P.."),
        ("", "Enemies", "#T.."),
        ("", "Above Player", "#..."),
        ("guard_rail", "Props", "#..."),
        ("enemy", "Decor", "#..."),
    ] {
        let file = tmx(&[tileset(class, ""), dot("Walls", 0), second_tile(name)].concat());
        assert_eq!(tops(&file), [top], "{class} {name}");
    }
    // A marker takes one tile, even where the walls have a finer grid.
    let walls = ldtk_layer("Walls", "IntGrid", 8, json!({"intGridCsv": vec![0; 48]}));
    let file = ldtk(&[values("Spawns", [4, 0, 0, 0]), walls]).replace("grass", "enemy");
    assert!(seen(file.replace("\"Wall\"", "\"stone\"")).starts_with("......../.T....../........"));

    let crowd = layer_of("Coins", r#"encoding="csv""#, &csv(&vec![1; 150 * 150]));
    let size = r#"width="150" height="150""#;
    refused(tmx(&(crowd + OPEN)).replace(r#"width="4" height="3""#, size), "limit of 20,000");
}

#[test]
fn a_property_counts_inside_a_class_and_as_old_versions_of_tiled_saved_it() {
    let nested = r#"<properties><property name="physics" type="class">
        <properties><property name="solid" value="true"/></properties></property></properties>"#;
    assert_eq!(tops(&tmx(&(tileset("", nested) + &second_tile("World")))), [".#.."]);
    for tiles in [
        r#""tileproperties": {"1": {"collides": true}, "2": {"collides": "false"}}"#,
        r#""tileproperties": {"1": {"collides": true}}, "tiles": {"1": {"type": "rock"}}"#,
        r#""tiles": [{"id": 1, "properties": [{"name": "physics", "value": {"solid": true}}]}]"#,
    ] {
        let file = tmj(&json!([{"name": "World", "data": [0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0]}]));
        assert_eq!(tops(&file.replace(r#""source": "missing.tsj""#, tiles)), [".#.."], "{tiles}");
    }
}
