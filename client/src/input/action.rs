//! All that a key or a button can be made to do.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    Sprint,
    Trigger,
    Use,
    Drop,
    NextItem,
    PreviousItem,
    /// Counting from 0.
    Slot(u8),
    Scores,
    LargeMap,
    Do(Command),
}

/// Happens once for each press, and is the frame loop's to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Menu,
    Chat,
    Fullscreen,
    Join,
    Leave,
    FirstMap,
    Restart,
    Invincibility,
    Noclip,
    Hud(HudChange),
    MoreSensitive,
    LessSensitive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudChange {
    ToggleMinimap,
    ToggleStatus,
    TogglePrompt,
    ToggleHud,
    ToggleDebug,
    ZoomIn,
    ZoomOut,
    ZoomReset,
}

impl Action {
    /// Those that a player may bind, with their names. The menu's key is fixed, so that no
    /// binding can lock anyone out.
    pub const NAMED: &[(Action, &str)] = &[
        (Action::Forward, "Forward"),
        (Action::Back, "Backward"),
        (Action::StrafeLeft, "Strafe left"),
        (Action::StrafeRight, "Strafe right"),
        (Action::TurnLeft, "Turn left"),
        (Action::TurnRight, "Turn right"),
        (Action::Sprint, "Sprint"),
        (Action::Trigger, "Fire"),
        (Action::Use, "Use"),
        (Action::Drop, "Drop"),
        (Action::NextItem, "Next item"),
        (Action::PreviousItem, "Previous item"),
        (Action::Do(Command::Chat), "Chat"),
        (Action::Scores, "Scores"),
        (Action::LargeMap, "Large map"),
        (Action::Slot(0), "Slot 1"),
        (Action::Slot(1), "Slot 2"),
        (Action::Slot(2), "Slot 3"),
        (Action::Slot(3), "Slot 4"),
        (Action::Slot(4), "Slot 5"),
        (Action::Slot(5), "Slot 6"),
        (Action::Slot(6), "Slot 7"),
        (Action::Slot(7), "Slot 8"),
        (Action::Slot(8), "Slot 9"),
        (Action::Do(Command::LessSensitive), "Turn slower"),
        (Action::Do(Command::MoreSensitive), "Turn faster"),
        (Action::Do(Command::Hud(HudChange::ToggleMinimap)), "Minimap"),
        (Action::Do(Command::Hud(HudChange::ZoomIn)), "Zoom in"),
        (Action::Do(Command::Hud(HudChange::ZoomOut)), "Zoom out"),
        (Action::Do(Command::Hud(HudChange::ZoomReset)), "Reset zoom"),
        (Action::Do(Command::Hud(HudChange::ToggleStatus)), "Hide status"),
        (Action::Do(Command::Hud(HudChange::TogglePrompt)), "Hide prompts"),
        (Action::Do(Command::Hud(HudChange::ToggleHud)), "Hide HUD"),
        (Action::Do(Command::Hud(HudChange::ToggleDebug)), "Debug overlay"),
        (Action::Do(Command::Fullscreen), "Full screen"),
        (Action::Do(Command::Join), "Add a player"),
        (Action::Do(Command::Leave), "Remove a player"),
        (Action::Do(Command::FirstMap), "First map"),
        (Action::Do(Command::Restart), "Restart"),
        (Action::Do(Command::Invincibility), "Invincibility"),
        (Action::Do(Command::Noclip), "Pass through walls"),
    ];
}
