// Finding an entity's components, and those that only show numbers or their file's parameters.
import { clock, host, read, remembered } from "../host.js";
import { OWN, create, declarationOf, fail, implement, implyBase, surfaceOf } from "../surface.js";
import { attempt } from "../writes.js";
import { withoutHealing } from "./after-events.js";
import { PLAYER, bodyOf, failInvalid, field, liveId, setField } from "./handles.js";
import { namespaced, shortName, snakeCase } from "./values.js";

const FLOAT_MAX = 3.4028234663852886e38;

/** @type {Record<string, [string, number?]>} Each attribute's field, and its highest value if no field has that. */
const ATTRIBUTES = {
  health: ["attribute.health"],
  movement: ["attribute.movement"],
  lava_movement: ["attribute.lava_movement"],
  underwater_movement: ["attribute.underwater_movement"],
  "player.hunger": ["player.food", 20],
  "player.saturation": ["player.saturation", 20],
  "player.exhaustion": ["player.exhaustion", 20],
};

const readerOf = remembered(host.numberReader);

/** @type {Record<string, (entity: Native, typeId: string) => unknown>} The components that an entity has by its state, not by its file. */
const BY_STATE = {
  item: (entity) => field(entity, "slot.item") && entity.typeId === "minecraft:item",
  onfire: (entity) => field(entity, "fireUntil") > clock.tick,
  riding: (entity) => field(entity, "vehicle") !== undefined,
  equippable: (entity) => entity.typeId === PLAYER,
  inventory: (entity) => bodyOf(entity).inventorySize > 0 || parametersOf(entity, "minecraft:inventory"),
  cursor_inventory: (entity) => entity.typeId === PLAYER,
  ender_inventory: (entity) => entity.typeId === PLAYER,
};
for (const [name, [path, max]] of Object.entries(ATTRIBUTES)) {
  BY_STATE[name] = (entity) => (max ? entity.typeId === PLAYER : readerOf(path)(entity[OWN].id) !== undefined);
}

/** @type {Map<string, string>} The class of each component, by its identifier. */
const CLASSES = new Map();
for (const [name, { constants }] of Object.entries(surfaceOf("@minecraft/server"))) {
  if (!constants?.componentId || !/^(Entity|Player)/.test(name)) continue;
  const short = shortName(constants.componentId);
  CLASSES.set(constants.componentId, name);
  implyBase(
    name,
    ATTRIBUTES[short]
      ? "EntityAttributeComponent"
      : short.startsWith("navigation.")
        ? "EntityNavigationComponent"
        : "EntityComponent",
  );
}
implyBase("EntityAttributeComponent", "EntityComponent");
implyBase("EntityNavigationComponent", "EntityComponent");
implyBase("EntityComponent", "Component");

/** @param {Native} entity @param {string} name @returns {Native} */
const parametersOf = (entity, name) => read("component", { entity: liveId(entity), name });

/** @param {Native} entity @param {string} typeId */
const hasComponent = (entity, typeId) => Boolean((BY_STATE[shortName(typeId)] ?? parametersOf)(entity, typeId));

/**
 * The parameters of a component, as its file has them.
 * @param {Native} component
 * @returns {Record<string, Native>}
 */
export function parameters(component) {
  const { entity, typeId } = component[OWN];
  const found = parametersOf(entity, typeId) ?? (hasComponent(entity, typeId) && {});
  return found || fail("InvalidEntityComponentError", `The entity no longer has ${typeId}.`);
}

/** @param {Native} value */
export const oneOrMany = (value) => (value === undefined ? [] : [value].flat());

/**
 * Gives a class the properties that show its parameters, by the same name in snake case.
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 */
function showParameters(name, defaults) {
  for (const [member, usual] of Object.entries(defaults)) {
    implement(name, {
      get [member]() {
        const all = parameters(this);
        return all[snakeCase(member)] ?? all[member] ?? usual;
      },
    });
  }
}

implement("Entity", {
  getComponent(id) {
    const components = (this[OWN].components ??= new Map());
    let component = components.get(id);
    if (!component) {
      const typeId = namespaced(id);
      const [path, max] = ATTRIBUTES[shortName(typeId)] ?? [];
      if (!CLASSES.has(typeId)) return void liveId(this);
      const exists = () => host.exists(this[OWN].id) && hasComponent(this, typeId);
      components.set(
        id,
        (component = create(String(CLASSES.get(typeId)), {
          entity: this,
          id: this[OWN].id,
          typeId,
          path,
          readNumber: path && readerOf(path),
          max,
          exists,
        })),
      );
    }
    const { readNumber, max, typeId } = component[OWN];
    if (readNumber && !max && readNumber(this[OWN].id) !== undefined) return component;
    return liveId(this) && hasComponent(this, typeId) ? component : undefined;
  },
  hasComponent(id) {
    return this.getComponent(id) !== undefined;
  },
  getComponents() {
    return [...CLASSES.keys()].flatMap((id) => this.getComponent(id) ?? []);
  },
});

implement("EntityComponent", {
  get entity() {
    return this[OWN].entity;
  },
});

/** @param {Native} attribute @param {number} value */
function setAttribute(attribute, value) {
  const { entity, path } = attribute[OWN];
  if (path === "attribute.health" && value <= 0) attempt("kill", { entity: liveId(entity) });
  else withoutHealing(() => setField(entity, path, value));
}

implement("EntityAttributeComponent", {
  get currentValue() {
    const own = this[OWN];
    return own.readNumber(own.id) ?? (host.exists(own.id) ? 0 : failInvalid(own.entity));
  },
  get effectiveMax() {
    return field(this.entity, `${this[OWN].path}.max`) ?? this[OWN].max ?? FLOAT_MAX;
  },
  get effectiveMin() {
    return field(this.entity, `${this[OWN].path}.min`) ?? 0;
  },
  get defaultValue() {
    const { value } = parameters(this);
    if (this[OWN].max) return { "player.food": 20, "player.saturation": 5 }[String(this[OWN].path)] ?? 0;
    return typeof value === "number" && this[OWN].path !== "attribute.health" ? Math.fround(value) : this.effectiveMax;
  },
  setCurrentValue(value) {
    const isWithin = value >= this.effectiveMin && value <= this.effectiveMax;
    setAttribute(this, Math.min(Math.max(value, this.effectiveMin), this.effectiveMax));
    return isWithin;
  },
  resetToDefaultValue() {
    setAttribute(this, this.defaultValue);
  },
  resetToMaxValue() {
    setAttribute(this, this.effectiveMax);
  },
  resetToMinValue() {
    setAttribute(this, this.effectiveMin);
  },
});

const STORED_VALUES = {
  EntityColorComponent: "color",
  EntityColor2Component: "color2",
  EntityFlyingSpeedComponent: "attribute.flying_speed",
  EntityVariantComponent: "variant",
  EntityMarkVariantComponent: "markVariant",
  EntitySkinIdComponent: "skinId",
  EntityStrengthComponent: "strength",
};
for (const [name, path] of Object.entries(STORED_VALUES)) {
  implement(name, {
    get value() {
      return field(this.entity, path) ?? (path.startsWith("attribute") ? parameters(this).value : 0);
    },
    set value(value) {
      if (value !== this.value) setField(this.entity, path, value);
    },
  });
}

const NAVIGATION_FLAGS = `avoidDamageBlocks avoidPortals avoidSun avoidWater canBreach canBreakDoors canOpenDoors
  canOpenIronDoors canPathFromAir canPathOverLava canPathOverWater canSwim canWalkInLava isAmphibious`.split(/\s+/);
showParameters("EntityNavigationComponent", Object.fromEntries(NAVIGATION_FLAGS.map((flag) => [flag, false])));
showParameters("EntityNavigationComponent", { canJump: true, canPassDoors: true, canSink: true, canWalk: true });
for (const name of [...CLASSES.values(), "EntityBaseMovementComponent"]) {
  if (declarationOf(name)?.members?.maxTurn) showParameters(name, { maxTurn: 30 });
}
implement("EntityNavigationComponent", {
  // The goal switches it on.
  get canFloat() {
    return parameters(this).can_float || parametersOf(this.entity, "minecraft:behavior.float") !== undefined;
  },
});
// The game reports this default, though its documents say 30.
showParameters("EntityMovementJumpComponent", { maxTurn: 0.42 });
showParameters("EntityMovementGlideComponent", { speedWhenTurning: 0.2, startSpeed: 0.1 });
showParameters("EntityMovementSwayComponent", { swayAmplitude: 0.05, swayFrequency: 0.5 });
showParameters("EntityAgeableComponent", { duration: 1200, transformToItem: "" });
showParameters("EntityBreathableComponent", {
  breathesAir: true,
  breathesLava: true,
  breathesSolids: false,
  breathesWater: false,
});
showParameters("EntityBreathableComponent", {
  generatesBubbles: true,
  inhaleTime: 0,
  suffocateTime: -20,
  totalSupply: 15,
});
showParameters("EntityFrictionModifierComponent", { value: 1 });
showParameters("EntityPushThroughComponent", { value: 0 });
showParameters("EntityScaleComponent", { value: 1 });
showParameters("EntityStrengthComponent", { max: 5 });
showParameters("EntityHealableComponent", { forceUse: false });
showParameters("EntityInventoryComponent", {
  additionalSlotsPerStrength: 0,
  canBeSiphonedFrom: false,
  containerType: "none",
});
showParameters("EntityInventoryComponent", { private: false, restrictToOwner: false });
showParameters("EntityLeashableComponent", { canBeStolen: true, hardDistance: 6, maxDistance: 10, softDistance: 4 });
showParameters("EntityRideableComponent", {
  controllingSeat: 0,
  crouchingSkipInteract: true,
  interactText: "",
  seatCount: 1,
});
showParameters("EntityRideableComponent", { passengerMaxWidth: 0, pullInEntities: false, riderCanInteract: false });
showParameters("EntityTameableComponent", { probability: 1 });
showParameters("EntityProjectileComponent", {
  gravity: 0.05,
  liquidInertia: 0.6,
  onFireTime: 0,
  hitParticle: "ironcrack",
});
showParameters("EntityProjectileComponent", { hitGroundSound: undefined });
