//! A script that has loaded: its text, and what it says of itself.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rquickjs::Function;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::fault::{Fault, TIME_LIMIT};
use super::options::Declarations;
use super::vm::{Surroundings, Terms, Vm};
use super::{exports, pool};

pub const MAX_SOURCE_BYTES: usize = 1 << 20;
/// Every move writes the hash again, in its game's record.
const HASH_BYTES: usize = 16;
const MAX_FILE_NAME_BYTES: usize = 255;

/// All that is kept of a script besides its text, so that an instance can offer it without running it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    /// The name that errors give.
    pub file: String,
    /// Where its `export` keywords are.
    exports: Vec<usize>,
    pub(super) manifest: Manifest,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Manifest {
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) players: RangeInclusive<usize>,
    /// `None` if it declares none, and so takes those that its `setup` reads.
    pub(super) options: Option<Declarations>,
    pub(super) has_secrets: bool,
    pub(super) lists_moves: bool,
    pub(super) can_leave: bool,
}

pub struct Script {
    /// Of the file's name and its text.
    pub hash: Arc<str>,
    pub header: Header,
    pub source: String,
}

impl Script {
    /// Compiles a file, and runs its top level. It takes up to seconds.
    pub fn load(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let source = read_source(file, bytes).map_err(|cause| Fault::of(file, cause))?;
        let parser = Vm::bare(file)?;
        let exports = exports::find(source, |function| parser.syntax_error(function));
        let function = exports::as_function(source, &exports);
        let vm = Vm::new(file, &function, Surroundings::default())
            .map_err(|fault| with_advice(fault, source))?;
        if exports.is_empty() {
            return Err(Fault::of(file, "it must be an ES module with `export default { … }`"));
        }
        let terms = Terms { seed: Default::default(), time: TIME_LIMIT, is_quiet: true };
        let manifest: String = vm.run(terms, |d| d.get::<_, Function>("manifest")?.call(()))?;
        let manifest =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&manifest));
        let manifest = manifest.map_err(|error| Fault::of(file, without_position(&error)))?;
        Ok(Self::restore(Header { file: file.into(), exports, manifest }, source.into()))
    }

    /// A script that has loaded before.
    pub fn restore(header: Header, source: String) -> Self {
        let hash = Sha256::new().chain_update(&header.file).chain_update([0]).chain_update(&source);
        Self { hash: hex::encode(&hash.finalize()[..HASH_BYTES]).into(), header, source }
    }

    pub(super) fn manifest(&self) -> &Manifest {
        &self.header.manifest
    }

    pub(super) fn compile(&self, around: Surroundings) -> Result<Vm, Fault> {
        let Header { file, exports, .. } = &self.header;
        Vm::new(file, &exports::as_function(&self.source, exports), around)
    }

    /// Lends a runtime. One in which a call has failed is not used again.
    pub(super) fn with_vm<T>(
        &self,
        task: impl FnOnce(&Vm) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let vm =
            pool::take(&self.hash).map_or_else(|| self.compile(Surroundings::default()), Ok)?;
        let output = task(&vm).map_err(|fault| fault.at_loop_in(&self.source))?;
        if vm.is_clean() {
            pool::put(self.hash.clone(), vm);
        }
        Ok(output)
    }
}

fn read_source<'b>(file: &str, bytes: &'b [u8]) -> Result<&'b str, String> {
    if file.is_empty() || file.len() > MAX_FILE_NAME_BYTES || file.contains(char::is_control) {
        return Err(format!("a file's name is one line of 1 to {MAX_FILE_NAME_BYTES} bytes"));
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(format!("a script has at most {MAX_SOURCE_BYTES} bytes"));
    }
    let source = str::from_utf8(bytes).ok().filter(|source| !source.contains('\0'));
    Ok(source.ok_or("it is not text in UTF-8")?.trim_start_matches('\u{feff}'))
}

/// The parser's own words mislead where it has met the text that is added to a module, or an import.
fn with_advice(mut fault: Fault, source: &str) -> Fault {
    if fault.line > Some(source.split('\n').count()) || fault.cause.contains(exports::DEFAULT) {
        (fault.line, fault.column) = (fault.line.min(Some(source.lines().count())), None);
        fault.cause = "SyntaxError: a bracket is missing or extra, here or above".into();
    }
    let is_import =
        |line: &str| ["import ", "import{", "export *"].iter().any(|s| line.starts_with(s));
    if source.lines().any(is_import) {
        fault.cause +=
            "; a script cannot import, so bundle it with `esbuild --bundle --format=esm`";
    }
    fault
}

/// The position would be one in the manifest's JSON, which the author never sees.
fn without_position(error: &impl ToString) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).to_owned()
}
