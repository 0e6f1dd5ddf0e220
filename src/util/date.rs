//! The calendar.

use jiff::civil::Date;

/// By the player's own clock.
pub fn today() -> Date {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).date()
}

/// Another number for each date.
pub fn day_number(date: Date) -> u64 {
    (i64::from(date.year()) * 1000 + i64::from(date.day_of_year())) as u64
}
