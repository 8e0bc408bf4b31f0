//! The functions that `api/host.js` calls. They are all that JavaScript can reach.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use retick_content::Pack;
use retick_entities::Stage;
use retick_store::{Cause, EntityId, Key, Name, Snapshot, Value, Vec3, cause};
use rquickjs::{Ctx, Function, Object};
use serde_json::json;

use crate::arguments::{Arguments, reply};
use crate::limits::{STEPS_PER_QUICK_READ, STEPS_PER_READ, STEPS_PER_WRITE};
use crate::{driver, library, reads, writes};

/// The live world, for as long as one moment lasts.
pub(crate) struct Visit<'v, 'a> {
    pub(crate) stage: &'v mut Stage<'a>,
    pub(crate) opening: &'v Snapshot,
    pub(crate) calls: &'v mut Vec<Value>,
    /// In a tick that is timed: the function that is running, and since when.
    pub(crate) account: Option<(Cause, u64)>,
}

/// A [`Visit`] without its lifetimes, which a JavaScript function cannot hold.
pub(crate) trait Host {
    fn read(&self, name: &str, arguments: &str) -> String;
    fn write(&mut self, cause: &str, name: &str, arguments: &str) -> String;
    fn exists(&self, id: EntityId) -> bool;
    fn position(&self, id: EntityId) -> Option<Vec3>;
    fn number(&self, id: EntityId, path: &Key) -> Option<f64>;
    fn random(&mut self) -> f64;
    /// Charges the time from now on to this function of the pack, or to none for an empty name.
    fn charge(&mut self, function: &str);
}

scoped_tls_hkt::scoped_thread_local!(static mut HOST: for<'a> &'a mut (dyn Host + 'a));

impl Host for Visit<'_, '_> {
    fn read(&self, name: &str, arguments: &str) -> String {
        let arguments = Arguments::parse(arguments);
        reply(arguments.and_then(|given| reads::answer(self.stage, self.opening, name, &given)))
    }

    fn write(&mut self, cause: &str, name: &str, arguments: &str) -> String {
        reply(writes::record(
            self.stage,
            self.calls,
            [cause, name, arguments],
        ))
    }

    fn exists(&self, id: EntityId) -> bool {
        self.stage.entity(id).is_some()
    }

    fn position(&self, id: EntityId) -> Option<Vec3> {
        Some(self.stage.world().snapshot().entity(id)?.position())
    }

    fn number(&self, id: EntityId, path: &Key) -> Option<f64> {
        let entity = self.stage.world().snapshot().entity(id)?;
        entity.value(path)?.as_f64()
    }

    /// The stream is one of its own, so a run from the tape, which never draws here, is the same.
    fn random(&mut self) -> f64 {
        let draw = |stage: &mut Stage<'_>| {
            let stream = stage.random();
            (u64::from(stream.bits()) << 21) | u64::from(stream.bits() >> 11)
        };
        self.stage.because(cause!("script Math.random"), draw) as f64 / (1_u64 << 53) as f64
    }

    fn charge(&mut self, function: &str) {
        let Some(meter) = self.stage.meter() else {
            return;
        };
        if let Some((cause, since)) = self.account.take() {
            meter.charge(cause, meter.now().saturating_sub(since));
        }
        let cause = || Cause(Name::new(&format!("callback {function}")));
        self.account = (!function.is_empty()).then(|| (cause(), meter.now()));
    }
}

/// Lets the host's functions reach `host` while `work` runs.
pub(crate) fn serve<R>(host: &mut dyn Host, work: impl FnOnce() -> R) -> R {
    HOST.set(host, work)
}

/// The steps that are left in this tick.
#[derive(Clone, Default)]
pub(crate) struct Fuel(Arc<AtomicI64>);

impl Fuel {
    pub(crate) fn fill(&self, steps: i64) {
        self.0.store(steps, Ordering::Relaxed);
    }

    /// Returns whether it has run out.
    pub(crate) fn burn(&self, steps: i64) -> bool {
        // One thread runs a pack's scripts at a time, so this needs no locked instruction.
        let left = self.0.load(Ordering::Relaxed);
        self.0.store(left - steps, Ordering::Relaxed);
        left < steps
    }
}

/// Sets the global `retickHost`, which the API takes away before any pack's code runs.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, pack: &Pack, fuel: &Fuel) -> rquickjs::Result<()> {
    let host = Object::new(ctx.clone())?;
    macro_rules! export {
        ($name:literal, $steps:expr, |$($argument:ident: $kind:ty),*| -> $result:ty $body:block) => {
            let fuel = fuel.clone();
            let function = move |$($argument: $kind),*| -> $result {
                fuel.burn($steps);
                $body
            };
            host.set($name, Function::new(ctx.clone(), function)?)?;
        };
    }
    export!("read", STEPS_PER_READ, |name: String,
                                     arguments: String|
     -> String {
        HOST.with(|host| host.read(&name, &arguments))
    });
    export!("write", STEPS_PER_WRITE, |cause: String,
                                       name: String,
                                       arguments: String|
     -> String {
        HOST.with(|host| host.write(&cause, &name, &arguments))
    });
    export!("exists", STEPS_PER_QUICK_READ, |id: f64| -> bool {
        HOST.with(|host| host.exists(EntityId(id as u64)))
    });
    let reader_fuel = fuel.clone();
    let number_reader = move |ctx: Ctx<'js>, path: String| {
        let (fuel, path) = (reader_fuel.clone(), Key::new(&path));
        Function::new(ctx, move |id: f64| {
            fuel.burn(STEPS_PER_QUICK_READ);
            HOST.with(|host| host.number(EntityId(id as u64), &path))
        })
    };
    host.set("numberReader", Function::new(ctx.clone(), number_reader)?)?;
    export!("position", STEPS_PER_QUICK_READ, |ctx: Ctx<'js>,
                                               id: f64|
     -> rquickjs::Result<
        Option<Object<'js>>,
    > {
        let position = HOST.with(|host| host.position(EntityId(id as u64)));
        position.map(|at| vector(ctx, at)).transpose()
    });
    let random = || HOST.with(|host| host.random());
    host.set("random", Function::new(ctx.clone(), random)?)?;
    let charge = |function: String| HOST.with(|host| host.charge(&function));
    host.set("charge", Function::new(ctx.clone(), charge)?)?;
    host.set("runJobs", Function::new(ctx.clone(), run_jobs)?)?;
    host.set("math", math(ctx)?)?;
    host.set("pack", describe(pack))?;
    let surface = |name: String| library::source(&format!("surfaces/{name}.json"));
    host.set("surface", Function::new(ctx.clone(), surface)?)?;
    let files = pack.clone();
    let text = move |path: String| files.find(&path).map(|file| file.text().to_owned());
    host.set("text", Function::new(ctx.clone(), text)?)?;
    ctx.globals().set("retickHost", host)
}

fn vector(ctx: Ctx<'_>, at: Vec3) -> rquickjs::Result<Object<'_>> {
    let vector = Object::new(ctx)?;
    vector.set("x", f64::from(at.x))?;
    vector.set("y", f64::from(at.y))?;
    vector.set("z", f64::from(at.z))?;
    Ok(vector)
}

/// Runs the promises' reactions that are due.
fn run_jobs(ctx: Ctx<'_>) -> rquickjs::Result<()> {
    match ctx.drain_jobs() {
        Ok(()) => Ok(()),
        Err(error) => Err(ctx.throw(error.into_value(&ctx)?)),
    }
}

fn describe(pack: &Pack) -> String {
    let dependencies = pack.manifest().dependencies.iter();
    let versions: serde_json::Map<_, _> = dependencies
        .map(|module| (module.name.clone(), json!(module.version)))
        .collect();
    let scripts = pack.files_in("scripts").iter().map(|file| file.path());
    let scripts: Vec<&str> = scripts.collect();
    let entry = driver::entry(pack);
    json!({"name": pack.name(), "entry": entry, "versions": versions, "scripts": scripts})
        .to_string()
}

/// The functions of `Math` whose last bit depends on the C library.
fn math<'js>(ctx: &Ctx<'js>) -> rquickjs::Result<Object<'js>> {
    let math = Object::new(ctx.clone())?;
    macro_rules! export {
        ($($name:ident)*) => {$(
            math.set(stringify!($name), Function::new(ctx.clone(), libm::$name)?)?;
        )*};
    }
    export!(acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1);
    export!(hypot log log10 log1p log2 pow sin sinh tan tanh);
    Ok(math)
}
