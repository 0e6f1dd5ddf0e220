use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::{arguments, output};
use crate::game::Random;
use crate::learn::drill::{Dealer, Plan, Side, openers};

const DEALS: usize = 1000;

/// List the openers; or say how often random bags can build one
#[derive(clap::Args)]
pub struct Args {
    /// An id, an opener's file, or a fumen
    opener: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let Some(name) = &self.opener else {
            let listed = openers::all().iter().map(|drill| json!({"id": drill.id, "title": drill.words.title}));
            return output::print_list("openers", listed);
        };
        output::print_list("shapes", arguments::find_drill(name)?.plans.iter().cloned().map(odds))
    }
}

fn odds(plan: Plan) -> Value {
    let shape = plan.first_shape();
    let pieces = plan.pieces();
    let dealer = Dealer::new(plan);
    let built = |side: Side| {
        let random = &mut Random::new(1, 0);
        (0..DEALS).filter(|_| dealer.deal(side, random).can_be_built).count()
    };
    json!({
        "board": shape,
        "pieces": pieces,
        "from_bags": dealer.deals_bags(),
        "deals": DEALS,
        "buildable": built(Side::AsDrawn),
        "buildable_on_either_side": built(Side::Either),
    })
}
