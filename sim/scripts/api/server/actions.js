// What players do: the before- and after-events around an input.
import { clock, host, read } from "../host.js";
import { OWN, enumValue, record } from "../surface.js";
import { attempt, perform, tryWrite } from "../writes.js";
import { miningStarts, miningTools } from "./breaking-events.js";
import { blockFields } from "./block-ticks.js";
import { permutationAt, setPermutation } from "./block.js";
import { heldStack } from "./container.js";
import { callComponents, customComponentsOfBlock, customComponentsOfItem, queueCallback } from "./custom-components.js";
import { definitionOf } from "./definitions.js";
import { PLAYER, dimensionNameOf, entityIn } from "./handles.js";
import { itemOf } from "./item.js";
import { blockTypeOf, permutationOf } from "./permutation.js";
import { CANCELLED, hasListeners, queueEvent, sendBefore } from "./signals.js";
import { FACES, plus, toDirection, toVector } from "./values.js";

/** @type {Record<string, string>} The inputs that swing an arm. */
const SWINGS = {
  attack: "Attack",
  mine: "Mine",
  place: "Build",
  useBlock: "Interact",
  useOn: "Interact",
  interact: "Interact",
  drop: "DropItem",
};

/**
 * @typedef {object} Action
 * @property {Native} input
 * @property {Native} player
 * @property {Native} itemStack What the player held as it began.
 * @property {import("./block.js").Cell} cell
 * @property {Action} [placing] For a use on a block: the placing beside it that may follow.
 * @property {Native} [replaced] The permutation in the cell, before a placing.
 * @property {Native} [offered] The permutation that was to be placed.
 * @property {Native} [chosen] What a script put in place of that, of a game mode or of a message.
 */

/** @type {Action | undefined} The input that is running. */
let current;

/** The face is the top, unless the input names another. @param {Action} action */
const touchOf = ({ input, cell }) => {
  const face = toDirection(input.face ?? "up");
  const faceLocation = toVector(input.spot ?? plus([0.5, 0.5, 0.5], FACES[input.face ?? "up"], 0.5));
  return { ...blockFields(cell), face, blockFace: face, faceLocation, isFirstEvent: true };
};

/** @type {Record<string, (action: Action) => unknown>} Each says whether a script has cancelled it. */
const BEFORE = {
  use: ({ player, itemStack }) => itemStack && sendBefore("itemUse", () => ({ source: player, itemStack }))?.cancel,
  useBlock(action) {
    const { player, itemStack } = action;
    const fields = () => ({ ...touchOf(action), player, source: player, itemStack });
    return (
      sendBefore("playerInteractWithBlock", fields)?.cancel || (itemStack && sendBefore("itemUseOn", fields)?.cancel)
    );
  },
  useOn(action) {
    const { input, cell } = action;
    const isReplaced = read("isReplaceable", cell);
    action.placing = { ...action, cell: isReplaced ? cell : { ...cell, at: plus(cell.at, FACES[input.face ?? "up"]) } };
    return BEFORE.useBlock(action) || BEFORE.place(action.placing);
  },
  place(action) {
    const { input, player, itemStack, cell } = action;
    const placer = itemStack && definitionOf("item", itemStack.typeId)?.components?.["minecraft:block_placer"]?.block;
    const name = placer?.name ?? placer ?? itemStack?.[OWN].item;
    action.replaced = permutationAt(cell);
    if (!name || !blockTypeOf(name).isKnown) return false;
    const placed = (action.offered = permutationOf({ name, states: input.states ?? {} }));
    const fields = () => ({
      ...touchOf(action),
      player,
      cancel: false,
      permutationToPlace: placed,
      permutationBeingPlaced: placed,
    });
    const event = record("BlockComponentPlayerPlaceBeforeEvent", fields());
    callComponents(customComponentsOfBlock(placed), "beforeOnPlayerPlace", event, "restricted");
    if (event.permutationToPlace !== placed) action.chosen = event.permutationToPlace;
    return event.cancel || sendBefore("playerPlaceBlock", fields)?.cancel;
  },
  mine({ input, player, itemStack, cell }) {
    const face = toDirection(input.face ?? "up");
    miningTools.set(player, itemStack?.[OWN]);
    miningStarts.set(player, { since: clock.tick, face });
    const hit = () => ({
      hitBlock: blockFields(cell).block,
      hitBlockPermutation: permutationAt(cell),
      blockFace: face,
    });
    queueEvent("entityHitBlock", () => ({ ...hit(), damagingEntity: player }));
    const fields = () => ({
      ...blockFields(cell),
      player,
      face,
      blockPermutation: permutationAt(cell),
    });
    queueEvent("playerStartBreakingBlock", () => ({ ...fields(), heldItemStack: itemStack }));
    return sendBefore("playerBreakBlock", () => ({ ...fields(), itemStack }))?.cancel;
  },
  interact({ input, player, itemStack }) {
    const target = entityIn(input.target);
    return target && sendBefore("playerInteractWithEntity", () => ({ player, target, itemStack }))?.cancel;
  },
  gameMode(action) {
    const { input, player } = action;
    const [fromGameMode, toGameMode] = [player.getGameMode(), enumValue("GameMode", input.gameMode)];
    const event = sendBefore("playerGameModeChange", () => ({ player, fromGameMode, toGameMode }));
    if (event && event.toGameMode !== toGameMode) action.chosen = event.toGameMode.toLowerCase();
    return event?.cancel;
  },
  chat(action) {
    action.chosen = sendBefore("chatSend", () => ({ sender: action.player, message: action.input.message }));
    return action.chosen?.cancel;
  },
  jump({ player }) {
    player[OWN].jumpedAt = clock.tick;
    for (const newButtonState of ["Pressed", "Released"])
      queueEvent("playerButtonInput", () => ({ player, button: "Jump", newButtonState }));
  },
};

/** @param {Action} action */
function tellOfPlacing({ player, cell, replaced, offered, chosen }) {
  const placed = permutationAt(cell);
  if (placed === replaced || blockFields(cell).block.isAir) return;
  if (chosen) {
    // The states that the script left alone stay as placing has set them.
    const changed = Object.entries(chosen.getAllStates()).filter(([state, value]) => offered.getState(state) !== value);
    const states = { ...placed.getAllStates(), ...Object.fromEntries(changed) };
    setPermutation(cell, chosen.type === placed.type ? permutationOf({ name: placed.type.id, states }) : chosen);
  }
  queueEvent("playerPlaceBlock", () => ({ ...blockFields(cell), player }));
}

/** An input is one click, so the use starts and stops at once. @param {() => object} fields */
const tellOfUseOn = (fields) =>
  ["itemStartUseOn", "itemUseOn", "itemStopUseOn"].forEach((key) => queueEvent(key, fields));

/** @type {Record<string, (action: Action, isDone: boolean) => unknown>} Each says whether a script had a use for it. */
const AFTER = {
  use({ player: source, itemStack }) {
    if (!itemStack) return false;
    queueEvent("itemUse", () => ({ source, itemStack }));
    const components = customComponentsOfItem(itemStack.typeId);
    return (
      queueCallback(components, "onUse", "ItemComponentUseEvent", () => ({ source, itemStack })) ||
      hasListeners("itemUse")
    );
  },
  useBlock(action) {
    const { player, itemStack, cell } = action;
    const usedOnBlockPermutation = permutationAt(cell);
    const fields = () => ({ ...touchOf(action), player, source: player, itemStack, usedOnBlockPermutation });
    const uses = [
      queueCallback(
        customComponentsOfBlock(usedOnBlockPermutation),
        "onPlayerInteract",
        "BlockComponentPlayerInteractEvent",
        fields,
      ),
      queueCallback(customComponentsOfItem(itemStack?.typeId), "onUseOn", "ItemComponentUseOnEvent", fields),
    ];
    queueEvent("playerInteractWithBlock", () => ({
      ...fields(),
      beforeItemStack: itemStack,
      itemStack: itemOf(heldStack(player)),
    }));
    if (itemStack) tellOfUseOn(fields);
    return (
      uses.includes(true) || hasListeners("playerInteractWithBlock", "before.playerInteractWithBlock", "itemUseOn")
    );
  },
  place(action, isDone) {
    if (!isDone) return;
    tellOfUseOn(() => ({ ...touchOf(action), source: action.player, itemStack: action.itemStack }));
    tellOfPlacing(action);
  },
  useOn(action, isDone) {
    if (isDone && action.placing) tellOfPlacing(action.placing);
    const isWorked = !isDone && attempt("useBlock", { entity: action.player[OWN].id, at: action.cell.at });
    return AFTER.useBlock(action, isDone || isWorked) || isWorked;
  },
  interact({ input, player, itemStack }, isDone) {
    const fields = () => ({
      player,
      target: entityIn(input.target),
      beforeItemStack: itemStack,
      itemStack: itemOf(heldStack(player)),
    });
    if (isDone) queueEvent("playerInteractWithEntity", fields);
    return hasListeners("before.playerInteractWithEntity");
  },
  gameMode: ({ input, chosen }) => void (chosen && perform("gameMode", { ...input, gameMode: chosen })),
  chat: ({ input, player, chosen }) =>
    queueEvent("chatSend", () => ({ sender: player, message: chosen?.message ?? input.message })),
};

/** Why the input must not run, if a script says so. @param {Native} input */
export function beforeAction(input) {
  const player =
    Object.hasOwn(BEFORE, input.do) || Object.hasOwn(SWINGS, input.do) ? entityIn(input.entity) : undefined;
  current = undefined;
  if (player?.typeId !== PLAYER || !host.exists(player[OWN].id)) return undefined;
  const action = {
    input,
    player,
    itemStack: itemOf(heldStack(player)),
    cell: { dimension: dimensionNameOf(player), at: input.at },
  };
  const swingSource = SWINGS[input.do];
  if (swingSource) queueEvent("playerSwingStart", () => ({ player, swingSource, heldItemStack: action.itemStack }));
  const isCancelled = BEFORE[input.do]?.(action);
  current = action;
  return isCancelled ? CANCELLED : undefined;
}

/** Whether a script had a use for the input. @param {Native} input @param {boolean} isDone */
export function afterAction(input, isDone) {
  const action = current;
  current = undefined;
  return action !== undefined && host.exists(action.player[OWN].id) && AFTER[input.do]?.(action, isDone) === true;
}

/** Has a player do something, with its events. Returns whether it was done. @param {Native} input */
export function act(input) {
  if (beforeAction(input)) return false;
  const action = current;
  const isDone = tryWrite("input", input).refusal === undefined;
  current = action;
  return afterAction(input, isDone) || isDone;
}
