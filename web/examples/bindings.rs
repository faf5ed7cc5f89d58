//! The first step of `web/build`: `bindings WASM FOLDER` writes the JavaScript that calls the host,
//! and the host itself, packed.

use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use anyhow::bail;
use flate2::Compression;
use flate2::read::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let args: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &args[..] else { bail!("usage: bindings WASM FOLDER") };
    // As a library it always has the version of the crate that the host was built with.
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("host").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?;

    let mut packed = Vec::new();
    GzEncoder::new(File::open(folder.join("host_bg.wasm"))?, Compression::best())
        .read_to_end(&mut packed)?;
    Ok(fs::write(folder.join("host.gz"), packed)?)
}
