//! Usage: linecall-bindgen MODULE.wasm FOLDER
//!
//! It is `wasm-bindgen` as a library, so that the lock file keeps it in step with the engine's.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder]: [String; 2] = Vec::from_iter(std::env::args().skip(1))
        .try_into()
        .map_err(|_| "expected a module and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("linecall").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
