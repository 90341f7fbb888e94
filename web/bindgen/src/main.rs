//! `wasm-bindgen --target web`, as a library call: nobody has to install that program, and
//! `Cargo.lock` keeps its version equal to that of the crate, as it must be.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, folder, module] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: pspace-bindgen FOLDER MODULE.wasm".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("pspace").web(true)?.typescript(true);
    Ok(bindgen.demangle(false).remove_name_section(true).generate(folder)?)
}
