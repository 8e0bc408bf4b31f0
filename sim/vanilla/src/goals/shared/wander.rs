//! A wander: draw a place and go towards it until the path ends.

use retick_entities::prelude::*;

/// How often a random place is drawn before a goal gives up for this tick.
pub(crate) const DRAWS: u32 = 10;
const MAX_ROAM_BLOCKS: f32 = 256.0;

/// The box around a mob in which it draws places.
#[derive(Clone, Copy)]
pub(crate) struct Roam {
    pub(crate) xz_blocks: f32,
    pub(crate) y_blocks: f32,
}

impl Roam {
    pub(crate) const fn new(xz_blocks: f32, y_blocks: f32) -> Self {
        Self {
            xz_blocks,
            y_blocks,
        }
    }

    /// From two keys, each with its default.
    pub(crate) fn read_keys(params: &Params<'_>, xz: (&str, f32), y: (&str, f32)) -> Self {
        let blocks = |(key, default)| {
            max(
                limits::at_most(params, key, params.number(key, default), MAX_ROAM_BLOCKS),
                1.0,
            )
        };
        Self::new(blocks(xz), blocks(y))
    }

    /// From `xz_dist` and `y_dist`.
    pub(crate) fn read(params: &Params<'_>) -> Self {
        Self::read_keys(params, ("xz_dist", 10.0), ("y_dist", 7.0))
    }

    /// The first of a few random cells of which `accept` makes something. The box shrinks from
    /// draw to draw, so that a mob in a small pool or cave finds a place too.
    pub(crate) fn find<T>(
        self,
        me: &Actor<'_>,
        mut accept: impl FnMut(BlockPos) -> Option<T>,
    ) -> Option<T> {
        let here = me.position().cell();
        (1..=DRAWS).rev().find_map(|draw| {
            let share = draw as f32 / DRAWS as f32;
            let offset = |blocks: f32| {
                let cells = libm::ceilf(blocks * share * share) as i32;
                me.integer(-cells, cells)
            };
            accept(here.offset(
                offset(self.xz_blocks),
                offset(self.y_blocks),
                offset(self.xz_blocks),
            ))
        })
    }
}

/// Register it as `Wandering<YourType>`.
#[expect(unused_variables, reason = "the names document the defaults")]
pub(crate) trait Wander: Send + Sync + 'static {
    fn cadence(&self) -> Cadence;
    fn speed(&self) -> f32;
    fn pick(&self, me: &Actor<'_>) -> Plan<Vec3>;

    /// It stops, for whatever reason.
    fn end(&self, me: &mut Actor<'_>) {}
}

pub(crate) struct Wandering<W>(pub(crate) W);

impl<W: FromParams> FromParams for Wandering<W> {
    fn read(params: &Params<'_>) -> Self {
        Self(W::read(params))
    }
}

impl<W: Wander> Goal for Wandering<W> {
    /// Where it goes.
    type State = Vec3;

    fn controls(&self) -> Controls {
        Controls::MOVE
    }

    fn cadence(&self) -> Cadence {
        self.0.cadence().unless(Facts::RIDING | Facts::SLEEPING)
    }

    fn plan(&self, me: &Actor<'_>) -> Plan<Vec3> {
        self.0.pick(me)
    }

    fn start(&self, me: &mut Actor<'_>, to: &mut Vec3) {
        me.wander_to(*to, self.0.speed());
    }

    fn tick(&self, me: &mut Actor<'_>, _: &mut Vec3) -> Flow {
        Flow::idle_as_long_as(me.is_walking())
    }

    fn stop(&self, me: &mut Actor<'_>, _: &Vec3) {
        self.0.end(me);
    }
}
