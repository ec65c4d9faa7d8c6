use super::Colour;

/// The colours of the board and of the window around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub is_dark: bool,
    pub panel: Colour,
    pub control: Colour,
    pub backdrop: Colour,
    pub tile: Colour,
    pub edge: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    /// The band under a letter path, and the discs of a number path.
    pub ribbon: Colour,
    pub good: Colour,
    pub bad: Colour,
    pub cursor: Colour,
    /// A route that the designer has drawn.
    pub draft: Colour,
    pub greedy: Colour,
}

impl Theme {
    pub const LIGHT: Self = Self {
        is_dark: false,
        panel: Colour::hex(0xFBFBFD),
        control: Colour::hex(0xEBEDF2),
        backdrop: Colour::hex(0xEEF0F4),
        tile: Colour::hex(0xFFFFFF),
        edge: Colour::hex(0xD9DDE5),
        text: Colour::hex(0x1C2230),
        muted: Colour::hex(0x626B7E),
        accent: Colour::hex(0x1F63E0),
        on_accent: Colour::hex(0xFFFFFF),
        ribbon: Colour::hex(0xA9C7FF),
        good: Colour::hex(0x14803F),
        bad: Colour::hex(0xC9302C),
        cursor: Colour::hex(0xDB8500),
        draft: Colour::hex(0x8A3FD1),
        greedy: Colour::hex(0xC2410C),
    };

    pub const DARK: Self = Self {
        is_dark: true,
        panel: Colour::hex(0x1D1F26),
        control: Colour::hex(0x2C303A),
        backdrop: Colour::hex(0x141519),
        tile: Colour::hex(0x2E323D),
        edge: Colour::hex(0x363A46),
        text: Colour::hex(0xECEEF3),
        muted: Colour::hex(0x9CA3B3),
        accent: Colour::hex(0x72A9FF),
        on_accent: Colour::hex(0x11151D),
        ribbon: Colour::hex(0x3563B5),
        good: Colour::hex(0x5ED695),
        bad: Colour::hex(0xFF8079),
        cursor: Colour::hex(0xFFC857),
        draft: Colour::hex(0xC79BFF),
        greedy: Colour::hex(0xFF9A62),
    };

    /// For paper, and for pictures that may be printed in grey.
    pub const PRINT: Self = Self {
        backdrop: Colour::hex(0xFFFFFF),
        edge: Colour::hex(0x9AA1AE),
        text: Colour::hex(0x000000),
        muted: Colour::hex(0x3A4150),
        accent: Colour::hex(0x1549AE),
        ribbon: Colour::hex(0xB9D2FF),
        ..Self::LIGHT
    };

    /// The heat scale at `fraction` from 0 to 1. It moves evenly away from the tiles' own lightness,
    /// so it reads in grey and with any colour blindness.
    pub fn heat(&self, fraction: f32) -> Colour {
        let fraction = f64::from(fraction);
        let colour = if self.is_dark {
            colorous::VIRIDIS.eval_continuous(0.1 + 0.5 * fraction)
        } else {
            colorous::YELLOW_ORANGE_BROWN.eval_continuous(0.02 + 0.52 * fraction)
        };
        Colour(colour.into_array())
    }

    /// The same theme with paths drawn in `ink`, of which their ribbon has the share `strength`.
    pub(super) fn with_path_in(&self, ink: Colour, strength: f32) -> Self {
        Self { accent: ink, ribbon: self.tile.mix(ink, strength), ..*self }
    }

    /// A colour for text on `ground`.
    pub(super) fn ink_on(ground: Colour) -> Colour {
        if ground.is_dark() { Self::DARK.text } else { Self::LIGHT.text }
    }
}
