//! `wasm-bindgen --target web INPUT --out-dir FOLDER`, which takes far longer to install than this.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("the arguments are a WebAssembly file and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
