//! A player uses what it holds on an entity.

use crate::prelude::*;

pub(super) fn interact(stage: &mut Stage<'_>, input: &Input<'_>) -> Result<(), &'static str> {
    let (player, target) = (
        input.entity(stage, "entity")?,
        input.entity(stage, "target")?,
    );
    let user = stage
        .entity(player)
        .filter(|user| user.is_alive() && !user.plays_in("spectator"));
    let user = user.ok_or("the dead and spectators touch nothing")?;
    let (interaction, dimension) = (
        Interaction {
            player,
            held: user.held(),
        },
        user.dimension(),
    );
    let is_taken = stage.with(target, |me| {
        me.is_alive()
            && me.dimension() == dimension
            && me.each_handler(Hook::Interact, |component, me| {
                component.interact(me, &interaction)
            })
    });
    if is_taken != Some(true) {
        return Err("no component of the target takes the interaction");
    }
    stage.occur(Some(player), "interact", [("target", target.into())]);
    Ok(())
}
