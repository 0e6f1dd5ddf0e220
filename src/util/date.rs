//! The wall clock and the calendar.

use jiff::civil::Date;

/// Seconds since 1970.
pub fn unix_time() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// In the player's time zone.
pub fn today() -> Date {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).date()
}

/// A different number for each date, though not consecutive across years.
pub fn day_number(date: Date) -> u64 {
    (i64::from(date.year()) * 1000 + i64::from(date.day_of_year())) as u64
}
