use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::progress_bar::ProgressBar;
use super::{arguments, output};
use crate::coach::{Finding, Review, Topic};
use crate::exchange::streamed::Streamed;
use crate::game::Seat;
use crate::replay::Timeline;
use crate::ui::{Texts, coach_words};
use crate::util::task::Cancel;
use crate::util::text::bad_value;

/// Grade every placement of a game against the computer's best, and say what there is to learn
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    file: PathBuf,
    /// In a match, whose placements; the first seat is 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: usize,
}

/// A struct, since `json!` would build all the moves in memory.
#[derive(Serialize)]
struct ReviewJson<M> {
    moves: M,
    findings: Vec<Value>,
    summary: Value,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = arguments::read_replay(&self.file)?;
        let seats = replay.setup().seats.len();
        let is_match = replay.setup().mode().is_match();
        ensure!(self.seat < seats, bad_value("seat", self.seat, format!("expected 0 to {}", seats - 1)));
        let mut progress = None;
        let report = |done: usize, count: usize| {
            progress.get_or_insert_with(|| ProgressBar::new(count as u64)).show(done as u64, "");
        };
        let review = Review::of(&Timeline::open(replay)?, Seat(self.seat), &Cancel::default(), report);
        drop(progress);
        let moves = review.moves.iter().enumerate().map(|(index, graded)| {
            let grade = graded.grade;
            json!({
                "index": index,
                "piece": grade.played.piece.kind,
                "played": grade.played.piece.sorted_cells(),
                "best": grade.best.piece.sorted_cells(),
                "best_piece": grade.best.piece.kind,
                "loss": grade.loss,
                "reason": grade.fault().map(|fault| fault.reason),
                "text": grade.fault().map(|fault| coach_words::fault(fault, Texts::ENGLISH)),
                "ms": graded.time.as_ms(),
                "wasted_keys": graded.wasted_keys,
            })
        });
        let findings = review.findings.iter().map(|finding| finding_json(finding, is_match)).collect();
        output::print(&ReviewJson { moves: Streamed::new(moves), findings, summary: summary_json(&review) })
    }
}

fn finding_json(finding: &Finding, is_match: bool) -> Value {
    let texts = Texts::ENGLISH;
    let [text, advice] = coach_words::explanation(finding, is_match, texts).map(|text| text.replace(['{', '}'], ""));
    let plan = finding.plan.iter().map(|step| {
        let (piece, clear) = (step.lock.piece, step.lock.clear);
        json!({"piece": piece.kind, "uses_hold": step.holds, "cells": piece.sorted_cells(), "lines": clear.lines, "spin": clear.spin})
    });
    json!({
        "index": finding.index,
        "topic": match finding.topic {
            Topic::Mistake(_) => "mistake",
            Topic::SmallFlaws { .. } => "small_flaws",
            Topic::TwoWells { .. } => "two_wells",
            Topic::Outpaced => "outpaced",
            Topic::Keys(_) => "keys",
            Topic::Hesitation { .. } => "hesitation",
        },
        "led_to_top_out": finding.downfall.is_some(),
        "title": coach_words::title(finding, is_match, texts),
        "text": text,
        "advice": advice,
        "board": finding.played.board,
        "marked": finding.marked,
        "plan": plan.collect::<Vec<_>>(),
    })
}

fn summary_json(review: &Review) -> Value {
    let lost = review.is_race.then(|| {
        let lost = review.time_lost();
        json!({"keys": lost.keys.as_ms(), "hesitations": lost.hesitation.as_ms(), "placements": lost.placement.as_ms()})
    });
    json!({"clean_percent": review.clean_percent(), "wasted_keys": review.wasted_keys(), "ms_lost": lost})
}
