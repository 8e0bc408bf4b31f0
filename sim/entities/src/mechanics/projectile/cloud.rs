//! An area effect cloud: a potion that stays.

use super::potions::take_potion;
use crate::occurrences::Limit;
use crate::prelude::*;

pub(super) const TYPE: &str = "minecraft:area_effect_cloud";
const PULSE_EVERY_TICKS: u32 = 5;
const USUAL_RENEWAL_TICKS: u32 = 20;
const MIN_RADIUS_BLOCKS: f32 = 0.5;
const MAX_RADIUS_BLOCKS: f32 = 32.0;
const HEIGHT_BLOCKS: f32 = 1.0;
const LASTING_SHARE: f32 = 0.25;
const INSTANT_SHARE: f32 = 0.5;

static CLOUD: Field<Cloud> = Field::new("cloud");

state! {
    struct Cloud {
        potion: i32,
        radius: f32,
        growth_on_use: f32,
        until: Tick,
        renewal_ticks: u32,
        spares_owner: bool,
        /// Those whom it has touched, and leaves alone before `forgets_at`.
        touched: Vec<EntityId>,
        forgets_at: Tick,
    }
}

/// `spawn_aoe_cloud`
pub(super) struct CloudPlan {
    seconds: Range,
    cloud: Cloud,
}

impl CloudPlan {
    pub(super) fn read(params: &Params<'_>) -> Self {
        params.ignore(&["particle", "color"]);
        let growth = params.number("radius_on_use", -1.0);
        Self {
            seconds: params.range("duration", (0.0, 0.0)),
            cloud: Cloud {
                potion: params.integer("potion", -1),
                radius: params.number("radius", 0.0),
                growth_on_use: if growth == -1.0 { 0.0 } else { growth },
                renewal_ticks: params.integer("reapplication_delay", 0).max(0) as u32,
                spares_owner: !params.flag("affect_owner", true),
                ..Cloud::default()
            },
        }
    }

    pub(super) fn release(&self, me: &mut Actor<'_>, own_potion: i32) {
        let mut cloud = self.cloud.clone();
        cloud.until = me.now() + me.draw_ticks(self.seconds);
        if cloud.potion < 0 {
            cloud.potion = own_potion;
        }
        release_cloud(me, me.position(), &cloud, me.get(&fields::OWNER));
    }
}

impl Actor<'_> {
    /// An intent to leave a cloud of the potion with this data value, which spares this entity.
    pub fn spawn_cloud(&mut self, at: Vec3, potion: i32, radius_blocks: f32, ticks: u32) {
        let cloud = Cloud {
            potion,
            radius: radius_blocks,
            until: self.now() + ticks,
            renewal_ticks: USUAL_RENEWAL_TICKS,
            spares_owner: true,
            ..Cloud::default()
        };
        release_cloud(self, at, &cloud, Some(self.id()));
    }
}

fn release_cloud(me: &mut Actor<'_>, at: Vec3, cloud: &Cloud, owner: Option<EntityId>) {
    let mut spawn = Spawn::new(TYPE, me.dimension(), at);
    spawn.fields.push((CLOUD.path(), cloud.to_value()));
    spawn
        .fields
        .extend(owner.map(|owner| (fields::OWNER.path(), owner.into())));
    me.spawn(spawn);
}

pub(super) struct Lingers;

impl Component for Lingers {
    fn describe(&self, traits: &mut Traits) {
        traits.moves_itself = true;
    }

    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick]
    }

    fn cadence(&self) -> Cadence {
        Cadence::every(PULSE_EVERY_TICKS)
    }

    fn tick(&self, me: &mut Actor<'_>) {
        let (mut cloud, now) = (me.get(&CLOUD).unwrap_or_default(), me.now());
        if now >= cloud.until || cloud.radius < MIN_RADIUS_BLOCKS {
            return me.remove("expired");
        }
        if now >= cloud.forgets_at {
            cloud.touched.clear();
        }
        if cloud.radius > MAX_RADIUS_BLOCKS {
            me.emit(Limit::of(format!(
                "the radius of a cloud, {MAX_RADIUS_BLOCKS} blocks,"
            )));
        }
        let (center, radius) = (me.position(), min(cloud.radius, MAX_RADIUS_BLOCKS));
        // A potion that breaks on someone's head still reaches those who stand around.
        let area = retick_blocks::Aabb::standing(
            center.up(-HEIGHT_BLOCKS),
            radius * 2.0,
            HEIGHT_BLOCKS * 2.0,
        );
        let (owner, potion) = (me.get(&fields::OWNER), cloud.potion);
        for other in me.world().overlapping(me.dimension(), area) {
            let is_spared = cloud.spares_owner && Some(other.id()) == owner;
            let is_inside = (other.position() - center).flat().length() <= radius;
            if is_inside
                && !is_spared
                && other.is_attackable()
                && !cloud.touched.contains(&other.id())
            {
                if cloud.touched.is_empty() {
                    cloud.forgets_at = now + cloud.renewal_ticks;
                }
                cloud.touched.push(other.id());
                cloud.radius += cloud.growth_on_use;
                me.affect(other.id(), move |other| {
                    take_potion(other, potion, LASTING_SHARE, INSTANT_SHARE, owner);
                });
            }
        }
        me.set(&CLOUD, cloud);
    }
}
