//! One QuickJS runtime, with one script compiled in it and the limits around it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Ctx, Function, Module, Object, Runtime, Value};
use serde::Deserialize;

use super::exports::PREFIX;
use super::fault::{Fault, TIME_LIMIT, one_line};

const MEMORY_LIMIT: usize = 32 << 20;
/// Three quarters of the stack of a Rust thread.
const STACK_LIMIT: usize = 3 << 19;
/// A call that takes this long may leave enough garbage to cost the next one its memory.
const LONG_CALL: Duration = Duration::from_millis(3);
const MAX_LOG_LINES: usize = 20;
const MAX_LOG_CHARS: usize = 2000;

/// In the order of their imports. The last is the one that the server calls.
const MODULES: [(&str, &str); 4] = [
    ("sandbox.js", include_str!("js/sandbox.js")),
    ("shapes.js", include_str!("js/shapes.js")),
    ("manifest.js", include_str!("js/manifest.js")),
    ("driver.js", include_str!("js/driver.js")),
];

pub(super) type Seed = <StdRng as SeedableRng>::Seed;

/// What a script should not depend on. The server always uses the default, and the check varies it.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub(super) now_ms: f64,
    pub(super) load_seed: u16,
    pub(super) keeps_module: bool,
}

/// The terms of one call.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) seed: Seed,
    pub(super) time: Duration,
    pub(super) is_quiet: bool,
}

/// The call under way, as the functions that a script can reach see it.
#[derive(Default)]
pub(super) struct Call {
    deadline: Option<Instant>,
    seed: Seed,
    /// Made at the first draw, since most moves need none.
    rng: Option<StdRng>,
    log_lines_left: usize,
    pub(super) draws: u64,
    pub(super) is_out_of_time: bool,
}

impl Call {
    fn draw(&mut self, below: f64) -> f64 {
        self.draws += 1;
        let rng = self.rng.get_or_insert_with(|| StdRng::from_seed(self.seed));
        rng.random_range(0..(below as u64).max(1)) as f64
    }

    fn log(&mut self, file: &str, line: &str) {
        if let Some(left) = self.log_lines_left.checked_sub(1) {
            self.log_lines_left = left;
            let line: String = line.chars().take(MAX_LOG_CHARS).collect();
            tracing::warn!("{file} logs: {}", one_line(&line));
        }
    }

    fn should_stop(&mut self) -> bool {
        self.is_out_of_time |= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.is_out_of_time
    }
}

/// What the driver says of an exception.
#[derive(Default, Deserialize)]
struct Explanation {
    member: Option<String>,
    /// Where that member begins.
    line: Option<usize>,
    cause: String,
    stack: String,
}

pub(super) struct Vm {
    context: Context,
    file: String,
    pub(super) call: Arc<Mutex<Call>>,
}

impl Vm {
    /// `function` is the script as [`as_function`](super::exports::as_function) gives it.
    pub(super) fn new(file: &str, function: &str, around: Surroundings) -> Result<Self, Fault> {
        let vm = Self::bare(file)?;
        vm.context.with(|ctx| {
            let module = compile(&ctx, file, function).map_err(|cause| vm.fault(cause))?;
            vm.install_driver(&ctx, module, around).map_err(|error| vm.fault(caught(&ctx, &error)))
        })?;
        Ok(vm)
    }

    /// A runtime with no script in it yet.
    pub(super) fn bare(file: &str) -> Result<Self, Fault> {
        let context = Runtime::new().and_then(|runtime| Context::full(&runtime));
        let context = context.map_err(|error| Fault::of(file, error))?;
        let (runtime, call) = (context.runtime(), Arc::<Mutex<Call>>::default());
        runtime.set_memory_limit(MEMORY_LIMIT);
        runtime.set_max_stack_size(STACK_LIMIT);
        let polled = call.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || polled.lock().should_stop())));
        // Text that closes the function early would run while it is compiled.
        call.lock().deadline = Some(Instant::now() + 20 * TIME_LIMIT);
        Ok(Self { context, file: file.into(), call })
    }

    pub(super) fn syntax_error(&self, function: &str) -> Option<String> {
        self.context.with(|ctx| compile(&ctx, &self.file, function).err().map(|error| error.cause))
    }

    fn install_driver<'js>(
        &self,
        ctx: &Ctx<'js>,
        module: Value<'js>,
        around: Surroundings,
    ) -> rquickjs::Result<()> {
        let mut exports = Object::new(ctx.clone())?;
        for (name, source) in MODULES {
            let (module, evaluated) = Module::declare(ctx.clone(), name, source)?.eval()?;
            evaluated.finish::<()>()?;
            exports = module.namespace()?;
        }
        let (drawing, logging, file) = (self.call.clone(), self.call.clone(), self.file.clone());
        let host = Object::new(ctx.clone())?;
        host.set("module", module)?;
        host.set("draw", Function::new(ctx.clone(), move |below| drawing.lock().draw(below)))?;
        let log = move |line: String| logging.lock().log(&file, &line);
        host.set("log", Function::new(ctx.clone(), log))?;
        host.set("now", around.now_ms)?;
        host.set("loadSeed", 20_011 + u32::from(around.load_seed))?;
        host.set("keepsModule", around.keeps_module)?;
        let driver: Object = exports.get::<_, Function>("default")?.call((host,))?;
        ctx.store_userdata(driver).map(drop).map_err(|_| rquickjs::Error::Unknown)
    }

    /// Runs a task that is given the driver.
    pub(super) fn run<T>(
        &self,
        Terms { seed, time, is_quiet }: Terms,
        task: impl for<'js> FnOnce(Object<'js>) -> rquickjs::Result<T>,
    ) -> Result<T, Fault> {
        let (started, log_lines_left) = (Instant::now(), if is_quiet { 0 } else { MAX_LOG_LINES });
        let deadline = Some(started + time);
        *self.call.lock() = Call { deadline, seed, log_lines_left, ..Call::default() };
        let result = self.context.with(|ctx| {
            let driver = ctx.userdata::<Object>().map(|driver| driver.clone());
            let driver = driver.ok_or_else(|| Fault::of(&self.file, "it is not compiled"))?;
            task(driver.clone()).map_err(|error| self.explain(&driver, &error))
        });
        if started.elapsed() >= LONG_CALL {
            self.context.runtime().run_gc();
        }
        result
    }

    /// Whether the last call has left nothing behind. The jobs of promises are never run.
    pub(super) fn is_clean(&self) -> bool {
        !self.context.runtime().is_job_pending()
    }

    /// A fault in what a member gave, which only the server could see.
    pub(super) fn fault_of(&self, member: &str, cause: String) -> Fault {
        let terms = Terms { seed: Seed::default(), time: TIME_LIMIT / 5, is_quiet: true };
        let line = self.run(terms, |driver| driver.get::<_, Function>("lineOf")?.call((member,)));
        let (member, stack) = (Some(member.into()), String::new());
        self.fault(Explanation { member, line: line.ok(), cause, stack })
    }

    fn explain(&self, driver: &Object<'_>, error: &rquickjs::Error) -> Fault {
        let (ctx, thrown) = (driver.ctx(), driver.ctx().catch());
        let was_out_of_time = {
            let mut call = self.call.lock();
            call.deadline = Some(Instant::now() + TIME_LIMIT / 10);
            std::mem::take(&mut call.is_out_of_time)
        };
        // What the script has dropped may be all the room that there is to explain in.
        ctx.run_gc();
        let is_null = thrown.is_null() || thrown.type_of() == rquickjs::Type::Uninitialized;
        let text = driver.get("explain").and_then(|f: Function| f.call::<_, String>((thrown,)));
        let explained = text.ok().and_then(|text| serde_json::from_str(&text).ok());
        let mut explained: Explanation = explained.unwrap_or_else(|| {
            drop(ctx.catch());
            Explanation { cause: error.to_string(), ..Explanation::default() }
        });
        let limit = if was_out_of_time {
            Fault::out_of_time(&self.file).cause
        } else if is_null || explained.cause == "InternalError: out of memory" {
            // With no memory left to make an error in, QuickJS throws null.
            format!("it used more than {} MB of memory", MEMORY_LIMIT >> 20)
        } else {
            return Fault { is_quoted: true, ..self.fault(explained) };
        };
        explained.cause = limit;
        self.fault(explained)
    }

    fn fault(&self, Explanation { member, line, cause, stack }: Explanation) -> Fault {
        let file = &self.file;
        let innermost = stack.split(&format!("{file}:")).nth(1).and_then(|rest| {
            let mut numbers = rest.split(|c: char| !c.is_ascii_digit()).map(str::parse::<usize>);
            numbers.next()?.ok().zip(numbers.next()?.ok())
        });
        let (line, column) = match innermost {
            Some((1, column)) => (Some(1), Some(column.saturating_sub(PREFIX.len()).max(1))),
            Some((line, column)) => (Some(line), Some(column)),
            None => (line, None),
        };
        Fault { line, column, member, ..Fault::of(file, cause) }
    }
}

fn compile<'js>(ctx: &Ctx<'js>, file: &str, function: &str) -> Result<Value<'js>, Explanation> {
    let mut options = EvalOptions::default();
    options.filename = Some(file.into());
    ctx.eval_with_options(function, options).map_err(|error| caught(ctx, &error))
}

/// An exception from before there is a driver to explain it.
fn caught(ctx: &Ctx<'_>, error: &rquickjs::Error) -> Explanation {
    let thrown = ctx.catch().into_exception();
    let part = |name| thrown.as_ref()?.get::<_, String>(name).ok();
    let cause = part("name").zip(part("message")).map(|(name, text)| format!("{name}: {text}"));
    let stack = part("stack").unwrap_or_default();
    Explanation { cause: cause.unwrap_or_else(|| error.to_string()), stack, ..Default::default() }
}
