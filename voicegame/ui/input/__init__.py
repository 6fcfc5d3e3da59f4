"""Keys, gamepads and the mouse."""
