// Gamepads, which a browser lists only once a button has been pressed.

/** @import { Events } from "./cub3d_web.js" */

/** @param {Events} events @returns {() => void} What to call on each frame. */
export function listenToGamepads(events) {
  addEventListener("gamepaddisconnected", ({ gamepad }) => events.padUnplugged(gamepad.index));
  return () => {
    // A page that came by plain HTTP may have no such method.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad?.connected) continue;
      const buttons = Float32Array.from(pad.buttons, (button) => button.value);
      events.pad(pad.index, pad.id, buttons, Float32Array.from(pad.axes));
    }
  };
}
