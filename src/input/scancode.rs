//! Keys by their physical position.

use strum::{FromRepr, IntoStaticStr, VariantArray};

/// The value is the key's USB usage code. The name, which the settings file uses, is what a US keyboard has there.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, IntoStaticStr, VariantArray)]
#[repr(u16)]
pub enum Scancode {
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    #[strum(serialize = "1")] Digit1,
    #[strum(serialize = "2")] Digit2,
    #[strum(serialize = "3")] Digit3,
    #[strum(serialize = "4")] Digit4,
    #[strum(serialize = "5")] Digit5,
    #[strum(serialize = "6")] Digit6,
    #[strum(serialize = "7")] Digit7,
    #[strum(serialize = "8")] Digit8,
    #[strum(serialize = "9")] Digit9,
    #[strum(serialize = "0")] Digit0,
    Enter, Esc, Backspace, Tab, Space,
    #[strum(serialize = "-")] Minus,
    #[strum(serialize = "=")] Equals,
    #[strum(serialize = "[")] LeftBracket,
    #[strum(serialize = "]")] RightBracket,
    #[strum(serialize = "\\")] Backslash,
    IsoHash,
    #[strum(serialize = ";")] Semicolon,
    #[strum(serialize = "'")] Apostrophe,
    #[strum(serialize = "`")] Grave,
    #[strum(serialize = ",")] Comma,
    #[strum(serialize = ".")] Period,
    #[strum(serialize = "/")] Slash,
    CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Print, ScrollLock, Pause,
    Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up, NumLock,
    #[strum(serialize = "Num/")] NumDivide,
    #[strum(serialize = "Num*")] NumMultiply,
    #[strum(serialize = "Num-")] NumMinus,
    #[strum(serialize = "Num+")] NumPlus,
    NumEnter, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0,
    #[strum(serialize = "Num.")] NumPeriod,
    IsoBackslash, Menu,
    Ro = 135, Kana, Yen, Henkan, Muhenkan,
    LCtrl = 224, LShift, LAlt, LCmd, RCtrl, RShift, RAlt, RCmd,
}
