//! The window, pointer, keys, gamepads and sound device.
