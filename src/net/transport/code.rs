//! A room's code, as in `7KQ2-M9XD-4TRB`: a character for the relay, ten for a secret, and one that checks them.

use std::fmt;
use std::str::FromStr;

use argon2::{Algorithm, Argon2, Params, Version};
use iroh::SecretKey;

use crate::util::text::{CODE_ALPHABET, half_width};

/// 50 bits, five to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Secret([u8; 10]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomCode {
    /// 0 is the one in the settings, and the public ones count from 1.
    pub relay: u8,
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("expected an address such as 192.168.1.20:4617, or a code of 12 letters and digits")]
    Shape,
    #[error("the code has a wrong character; compare it with the host's")]
    Mistyped,
}

impl Secret {
    pub fn from_bits(bits: u64) -> Self {
        Self(std::array::from_fn(|place| (bits >> (5 * place) & 31) as u8))
    }

    /// The host's key. A relay sees its public half, so the hash is slow, to keep that from trying every code.
    pub fn key(self) -> SecretKey {
        const MEMORY_KIB: u32 = 16 << 10;
        const PASSES: u32 = 3;
        let params = Params::new(MEMORY_KIB, PASSES, 1, None).expect("these are in range");
        let mut key = [0; 32];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(&self.0, b"ochimono room code", &mut key)
            .expect("the lengths are in range");
        SecretKey::from_bytes(&key)
    }
}

/// Odd weights show any one wrong character, and differing ones nearly every swap of two neighbours.
fn check_value(values: &[u8]) -> u8 {
    (values.iter().zip((1..).step_by(2)).map(|(&value, weight)| u32::from(value) * weight).sum::<u32>() % 32) as u8
}

impl fmt::Display for RoomCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut values = [&[self.relay], &self.secret.0[..]].concat();
        values.push(check_value(&values));
        let letters: String =
            values.into_iter().map(|value| char::from(CODE_ALPHABET.as_bytes()[usize::from(value)])).collect();
        write!(out, "{}-{}-{}", &letters[..4], &letters[4..8], &letters[8..])
    }
}

impl FromStr for RoomCode {
    type Err = CodeError;

    /// In either case, with or without its hyphens.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let value = |letter: char| match letter.to_ascii_uppercase() {
            'O' => Some(0),
            'I' | 'L' => Some(1),
            letter => CODE_ALPHABET.find(letter).map(|value| value as u8),
        };
        let letters: Vec<char> = text.chars().map(half_width).filter(|letter| letter.is_alphanumeric()).collect();
        if letters.len() != 12 {
            return Err(CodeError::Shape);
        }
        let values: Vec<u8> = letters.into_iter().map(value).collect::<Option<_>>().ok_or(CodeError::Mistyped)?;
        let code = Self { relay: values[0], secret: Secret(std::array::from_fn(|place| values[place + 1])) };
        if check_value(&values[..11]) == values[11] { Ok(code) } else { Err(CodeError::Mistyped) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code() -> RoomCode {
        RoomCode { relay: 3, secret: Secret::from_bits(0x0001_2345_6789_ABCD) }
    }

    #[test]
    fn a_code_is_read_as_people_type_it() {
        assert_eq!(code().to_string(), "3DYA-KRKN-8399");
        for text in ["3DYA-KRKN-8399", " 3dya krkn 8399 ", "３ＤＹＡ－ＫＲＫＮ－８３９９", "3DYA–KRKN–8399"]
        {
            assert_eq!(text.parse(), Ok(code()));
        }
        assert_eq!("3DYA-KRKN".parse::<RoomCode>(), Err(CodeError::Shape));
    }

    #[test]
    fn any_one_wrong_character_is_noticed() {
        let text = code().to_string().replace('-', "");
        for (place, right) in text.char_indices() {
            for wrong in CODE_ALPHABET.chars().filter(|&letter| letter != right) {
                let mistyped = format!("{}{wrong}{}", &text[..place], &text[place + 1..]);
                assert_eq!(mistyped.parse::<RoomCode>(), Err(CodeError::Mistyped));
            }
        }
    }

    #[test]
    fn every_release_finds_the_same_key_for_a_code() {
        assert_eq!(
            code().secret.key().public().to_string(),
            "075db959dca2eeb3379682eb765242a185091cd8c530009e6b1f56a420a73a67"
        );
    }
}
