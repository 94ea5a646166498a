// Usage: node inspect_wasm.js FILE ENTRY_SYMBOL threads|nothreads
// Fails unless the file is a valid side module that one of Godot's web templates could link.
const [file, entry, kind] = process.argv.slice(2);
const library = new WebAssembly.Module(require("fs").readFileSync(file));
const imports = WebAssembly.Module.imports(library);
const exported = WebAssembly.Module.exports(library).map(({ name }) => name);

function refuse(reason) {
  console.error(`error: ${file} ${reason}.`);
  process.exit(1);
}

if (!WebAssembly.Module.customSections(library, "dylink.0").length) refuse("is not a side module");
if (!exported.includes(entry)) refuse(`doesn't export ${entry}`);
const unwinding = imports.find(({ name, kind }) => kind === "tag" || /^(invoke_|__cxa_(throw|find_matching_catch))/.test(name));
if (unwinding) refuse(`imports ${unwinding.name}, but Godot's templates have no exceptions`);
if (exported.includes("_emscripten_tls_init") !== (kind === "threads")) refuse(`was not linked for ${kind}`);
