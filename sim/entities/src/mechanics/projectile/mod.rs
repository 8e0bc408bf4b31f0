//! Things that are shot or thrown, and what they leave where they land.

mod cloud;
mod flight;
mod impact;
mod landing;
mod launch;
mod lightning;
mod potions;
mod reflect;
mod retrieval;
mod rocket;
mod shooter;
#[cfg(test)]
mod tests;

use retick_content::namespaced;

use self::impact::Impact;
use self::landing::Landing;
pub use self::launch::shoot_unowned;
pub(crate) use self::launch::{Release, release, throw_item};
use crate::prelude::*;

static FLIGHT: Field<Flight> = Field::new("component.projectile");
static SHOT: Field<Shot> = Field::new("shot");

state! {
    struct Flight {
        since: Tick,
        stuck_in: Option<BlockPos>,
        last_hit: Option<EntityId>,
        /// It hits no more entities.
        is_spent: bool,
    }
}

state! {
    /// What a projectile has from the item that it was and the weapon that shot it.
    struct Shot {
        /// The item's data value, which names a potion.
        data: i32,
        power: u32,
        punch: u32,
        is_critical: bool,
        is_channeling: bool,
        /// How many more entities it passes through.
        piercing: u32,
        /// What a player gets who picks it up.
        item: Option<ItemStack>,
    }
}

/// Whether it is an arrow or a thrown trident.
pub fn is_arrow(entity: &Seen<'_>) -> bool {
    entity.runs_as("arrow") || entity.runs_as("thrown_trident")
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<Projectile>("projectile");
    registry.component::<shooter::Shooter>("shooter");
    registry.component::<reflect::Reflector>("reflect_projectiles");
    registry.component::<flight::Hitboxes>("custom_hit_test");
    retrieval::register(registry);
    rocket::register(registry);
    let of_type = |kind: &str| running_as([kind]);
    registry.behaviour("cloud", of_type(cloud::TYPE), cloud::Lingers);
    registry.behaviour("lightning", of_type(lightning::TYPE), lightning::Strikes);
}

#[derive(Clone, Copy, PartialEq)]
enum Bounce {
    Never,
    IfInvulnerable,
    IfUnharmed,
}

#[derive(Clone, Copy, PartialEq)]
enum WhenStruck {
    Nothing,
    Turns,
    Stops,
    Breaks,
}

struct Projectile {
    anchor: i32,
    offset: Vec3,
    angle_offset_degrees: f32,
    speed: f32,
    gravity: f32,
    inertia: f32,
    liquid_inertia: f32,
    uncertainty: f32,
    uncertainty_per_difficulty: f32,
    is_homing: bool,
    hits_many: bool,
    hits_riders: bool,
    hits_water: bool,
    ignored_types: Vec<String>,
    spares_owner_ticks: u32,
    unturnable_ticks: u32,
    when_struck: WhenStruck,
    bounce: Bounce,
    burn_ticks: u32,
    usual_potion: i32,
    splash_blocks: f32,
    shoot_sound: String,
    hit_sound: String,
    ground_sound: Option<String>,
    impact: Impact,
    landing: Landing,
}

impl FromParams for Projectile {
    fn read(params: &Params<'_>) -> Self {
        params.ignore(&["particle", "crit_particle_on_hurt", "is_dangerous"]);
        // Here every projectile has its own physics, and goes where its shooter aims.
        params.ignore(&[
            "isolated_physics",
            "shoot_target",
            "semi_random_diff_damage",
        ]);
        let on_hit = params.child_or_empty("on_hit");
        let breaks = params.flag("destroy_on_hurt", params.flag("destroyOnHurt", false));
        let when_struck = [
            (breaks, WhenStruck::Breaks),
            (params.flag("reflect_on_hurt", false), WhenStruck::Turns),
            (params.flag("stop_on_hurt", false), WhenStruck::Stops),
        ];
        let when_struck = when_struck.into_iter().find(|(holds, _)| *holds);
        let bounces = [
            ("no", Bounce::Never),
            ("if_invulnerable", Bounce::IfInvulnerable),
            ("if_no_damage_dealt", Bounce::IfUnharmed),
        ];
        let bounce = match params.raw("should_bounce").and_then(|json| json.as_bool()) {
            Some(bounces) => bounces.then_some(Bounce::IfUnharmed),
            None => params.choice("should_bounce", &bounces),
        };
        let sound = |key: &str| params.text(key).map(str::to_owned);
        let ignored = params.texts("ignored_entities");
        Self {
            anchor: params.integer("anchor", 0),
            offset: params.vector("offset", [0.0; 3]).into(),
            angle_offset_degrees: params.number("angle_offset", 0.0),
            speed: params.number("power", 1.3),
            gravity: params.number("gravity", 0.05),
            inertia: params.number("inertia", 0.99),
            liquid_inertia: params.number("liquid_inertia", 0.6),
            uncertainty: params.number("uncertainty_base", 0.0),
            uncertainty_per_difficulty: params.number("uncertainty_multiplier", 0.0),
            is_homing: params.flag("homing", false),
            hits_many: params.flag("multiple_targets", true),
            hits_riders: params.flag("hit_nearest_passenger", false),
            hits_water: params.flag("hit_water", false),
            ignored_types: ignored.iter().map(|kind| namespaced(kind)).collect(),
            spares_owner_ticks: params.integer("owner_launch_immunity_ticks", 5).max(0) as u32,
            unturnable_ticks: params.ticks("reflect_immunity", 0.0),
            when_struck: when_struck.map_or(WhenStruck::Nothing, |(_, what)| what),
            bounce: bounce.unwrap_or(Bounce::Never),
            burn_ticks: params.ticks("on_fire_time", 5.0),
            usual_potion: params.integer("potion_effect", -1),
            splash_blocks: max(
                limits::at_most(
                    params,
                    "splash_range",
                    params.number("splash_range", 4.0),
                    64.0,
                ),
                0.0,
            ),
            shoot_sound: sound("shoot_sound").unwrap_or_default(),
            hit_sound: sound("hit_sound").unwrap_or_default(),
            ground_sound: sound("hit_ground_sound"),
            impact: Impact::read(params, &on_hit),
            landing: Landing::read(&on_hit),
        }
    }
}

/// The entity that a projectile last hit.
pub(crate) fn last_hit(me: &Actor<'_>) -> Option<EntityId> {
    me.get(&FLIGHT)?.last_hit
}

/// A part of `on_hit`. Packs write `null` to switch one off.
fn part<'a>(on_hit: &Params<'a>, key: &str) -> Option<Params<'a>> {
    on_hit.child(key).filter(|part| !part.json().is_null())
}

impl Component for Projectile {
    fn describe(&self, traits: &mut Traits) {
        (traits.is_projectile, traits.moves_itself) = (true, true);
    }

    fn start(&self, me: &mut Actor<'_>) {
        let since = me.now();
        me.set(
            &FLIGHT,
            Flight {
                since,
                ..Flight::default()
            },
        );
    }

    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick, Hook::Damage]
    }

    fn tick(&self, me: &mut Actor<'_>) {
        self.fly(me);
    }

    fn damage(&self, me: &mut Actor<'_>, damage: &mut Damage) {
        let Some(striker) = damage.source.and_then(|id| me.other(id)) else {
            return;
        };
        let flight = me.get(&FLIGHT).unwrap_or_default();
        match self.when_struck {
            _ if damage.is_explosion() => {}
            WhenStruck::Breaks => me.remove("destroyed"),
            WhenStruck::Stops => me.set_velocity(Vec3::ZERO),
            WhenStruck::Turns if me.now().since(flight.since) >= self.unturnable_ticks => {
                me.set_velocity(-me.velocity());
                me.set(&fields::OWNER, striker.id());
                self.start(me);
            }
            _ => {}
        }
    }
}

impl Projectile {
    /// The data value of the potion that it is.
    fn potion(&self, me: &Actor<'_>) -> i32 {
        let data = me.get(&SHOT).map_or(0, |shot| shot.data);
        if data > 0 {
            data
        } else {
            self.usual_potion.max(0)
        }
    }
}
