//! Every documented filter test, with the value and the domain that it takes.

/// The type of a test's `value`, which also settles its default.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueKind {
    /// True unless given.
    Flag,
    Integer,
    Decimal,
    /// One of the game's own words, kept in lower case.
    Keyword,
    /// As `Keyword`; empty unless given.
    OptionalKeyword,
    /// A name that an author chose, kept as written.
    Name,
    /// As `Name`; empty unless given.
    OptionalName,
    /// An equipment location or its number; `any` unless given.
    Location,
    /// A difficulty or its number.
    Difficulty,
}

/// What a test's `domain` names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DomainKind {
    /// `any` unless given.
    Location,
    Property,
    GameRule,
}

macro_rules! tests {
    (@domain) => { None };
    (@domain $domain:ident) => { Some(DomainKind::$domain) };
    ($($variant:ident $name:literal $value:ident $(in $domain:ident)?,)*) => {
        /// The question that a filter's leaf asks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Test {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Test {
            /// Every test, in order of name.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that files write.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(super) fn value_kind(self) -> ValueKind {
                match self { $(Self::$variant => ValueKind::$value,)* }
            }

            pub(super) fn domain_kind(self) -> Option<DomainKind> {
                match self { $(Self::$variant => tests!(@domain $($domain)?),)* }
            }
        }
    };
}

impl Test {
    /// The test with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|test| test.name().eq_ignore_ascii_case(name))
    }
}

tests! {
    ActorHasItemWithEnchantmentInSlot "actor_has_item_with_enchantment_in_slot" Keyword in Location,
    ActorHealth "actor_health" Integer,
    AllSlotsEmpty "all_slots_empty" Location,
    AnySlotEmpty "any_slot_empty" Location,
    BoolProperty "bool_property" Flag in Property,
    ClockTime "clock_time" Decimal,
    DistanceToNearestPlayer "distance_to_nearest_player" Decimal,
    EnumProperty "enum_property" Name in Property,
    FloatProperty "float_property" Decimal in Property,
    HasAbility "has_ability" Keyword,
    HasBiomeTag "has_biome_tag" Keyword,
    HasComponent "has_component" Keyword,
    HasContainerOpen "has_container_open" Flag,
    HasDamage "has_damage" Keyword,
    HasDamagedEquipment "has_damaged_equipment" Keyword in Location,
    HasEquipment "has_equipment" Keyword in Location,
    HasEquipmentTag "has_equipment_tag" Keyword in Location,
    HasItemWithComponent "has_item_with_component" Keyword,
    HasMobEffect "has_mob_effect" OptionalKeyword,
    HasNametag "has_nametag" Flag,
    HasProperty "has_property" Name,
    HasRangedWeapon "has_ranged_weapon" Flag,
    HasSameEquipmentInSlotAs "has_same_equipment_in_slot_as" Flag in Location,
    HasSilkTouch "has_silk_touch" Flag,
    HasTag "has_tag" OptionalName,
    HasTarget "has_target" Flag,
    HasTradeSupply "has_trade_supply" Flag,
    HomeDistance "home_distance" Decimal,
    HourlyClockTime "hourly_clock_time" Integer,
    InBlock "in_block" OptionalKeyword,
    InCaravan "in_caravan" Flag,
    InClouds "in_clouds" Flag,
    InContactWithWater "in_contact_with_water" Flag,
    InLava "in_lava" Flag,
    InNether "in_nether" Flag,
    InOverworld "in_overworld" Flag,
    InWater "in_water" Flag,
    InWaterOrRain "in_water_or_rain" Flag,
    InactivityTimer "inactivity_timer" Integer,
    IntProperty "int_property" Integer in Property,
    IsAltitude "is_altitude" Integer,
    IsAvoidingMobs "is_avoiding_mobs" Flag,
    IsBaby "is_baby" Flag,
    IsBiome "is_biome" Keyword,
    IsBlock "is_block" Keyword,
    IsBoundToCreakingHeart "is_bound_to_creaking_heart" Flag,
    IsBrightness "is_brightness" Decimal,
    IsClimbing "is_climbing" Flag,
    IsColor "is_color" Keyword,
    IsControllingPassengerFamily "is_controlling_passenger_family" Name,
    IsDaytime "is_daytime" Flag,
    IsDifficulty "is_difficulty" Difficulty,
    IsFamily "is_family" Name,
    IsGameRule "is_game_rule" Flag in GameRule,
    IsHumid "is_humid" Flag,
    IsImmobile "is_immobile" Flag,
    IsInSameVehicle "is_in_same_vehicle" Flag,
    IsInVillage "is_in_village" Flag,
    IsLeashed "is_leashed" Flag,
    IsLeashedTo "is_leashed_to" Flag,
    IsMarkVariant "is_mark_variant" Integer,
    IsMissingHealth "is_missing_health" Flag,
    IsMoving "is_moving" Flag,
    IsNavigating "is_navigating" Flag,
    IsOwner "is_owner" Flag,
    IsPanicking "is_panicking" Flag,
    IsPersistent "is_persistent" Flag,
    IsRaider "is_raider" Flag,
    IsRiding "is_riding" Flag,
    IsRidingSelf "is_riding_self" Flag,
    IsSitting "is_sitting" Flag,
    IsSkinId "is_skin_id" Integer,
    IsSleeping "is_sleeping" Flag,
    IsSneakHeld "is_sneak_held" Flag,
    IsSneaking "is_sneaking" Flag,
    IsSnowCovered "is_snow_covered" Flag,
    IsSprinting "is_sprinting" Flag,
    IsTamed "is_tamed" Flag,
    IsTarget "is_target" Flag,
    IsTemperatureType "is_temperature_type" Keyword,
    IsTemperatureValue "is_temperature_value" Decimal,
    IsUnderground "is_underground" Flag,
    IsUnderwater "is_underwater" Flag,
    IsVariant "is_variant" Integer,
    IsVehicleFamily "is_vehicle_family" Name,
    IsVisible "is_visible" Flag,
    IsWaterlogged "is_waterlogged" Flag,
    IsWeather "is_weather" Keyword,
    LightLevel "light_level" Integer,
    MoonIntensity "moon_intensity" Decimal,
    MoonPhase "moon_phase" Integer,
    OnFire "on_fire" Flag,
    OnGround "on_ground" Flag,
    OnHotBlock "on_hot_block" Flag,
    OnLadder "on_ladder" Flag,
    OwnerDistance "owner_distance" Decimal,
    RandomChance "random_chance" Integer,
    RedstoneStrengthAtPosition "redstone_strength_at_position" Integer,
    RiderCount "rider_count" Integer,
    SurfaceMob "surface_mob" Flag,
    TakingFireDamage "taking_fire_damage" Flag,
    TargetDistance "target_distance" Decimal,
    Trusts "trusts" Flag,
    WasLastHurtBy "was_last_hurt_by" Flag,
    Weather "weather" Keyword,
    WeatherAtPosition "weather_at_position" Keyword,
    YRotation "y_rotation" Decimal,
}
