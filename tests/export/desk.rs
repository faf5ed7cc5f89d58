//! A folder to export into, and readers for what lands there.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use ratatui::style::Color;
use tempfile::TempDir;
use trollpath::internals::view::{Ink, Look, Theme};

use crate::common::binary;

pub type Rgb = [u8; 3];

/// A chase that ends on tick 12.
pub const CORRIDOR: &str = "\
title: Corridor
mover: chase

###############
#T...........P#
###############
";

pub struct Desk(TempDir);

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    /// With that level as `map.txt`.
    pub fn with(level: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("map.txt"), level).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn attempt(&self, args: &str) -> Said {
        let mut command = binary();
        command.current_dir(self.0.path()).arg("export").args(shlex::split(args).unwrap());
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Said {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn export(&self, args: &str) -> Said {
        let said = self.attempt(args);
        assert_eq!(said.status, 0, "{args}: {}", said.err);
        said
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn png(&self, name: &str) -> Image {
        let mut reader = png::Decoder::new(Cursor::new(self.bytes(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        Image { width: info.width as usize, pixels: bytes.as_chunks().0.to_vec() }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    /// The pixels of one cell, at `--scale 1`.
    pub fn cell(&self, column: usize, row: usize) -> Vec<Rgb> {
        let lines = self.pixels.chunks(self.width).skip(16 * row).take(16);
        lines.flat_map(|line| &line[8 * column..][..8]).copied().collect()
    }
}

pub fn colour(theme: Theme, ink: Ink) -> Rgb {
    match (Look { theme, true_colour: true, ascii: false }).colour(ink) {
        Color::Rgb(red, green, blue) => [red, green, blue],
        other => panic!("{other} has no RGB"),
    }
}
