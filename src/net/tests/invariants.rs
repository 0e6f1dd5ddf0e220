//! What holds of every match, whatever the network does.

use super::world::{Peer, ms};
use super::*;
use crate::game::{Arrival, Change, Entry, Event, Game, Micros, News, Random, Seat, TimedEvent};
use crate::replay::{Replay, Summary, Timeline};

/// Plays these entries, and on to the replay's end.
fn events_of<'a>(replay: &Replay, entries: impl Iterator<Item = &'a Entry>) -> Vec<TimedEvent> {
    let mut events = Vec::new();
    let mut game = Game::new(replay.setup().clone(), &mut events);
    entries.for_each(|entry| game.apply(entry, &mut events).unwrap());
    game.advance_to(replay.log().last().unwrap().at, &mut events);
    events.retain(|timed| !matches!(timed.event, Event::RoundEnded(_)));
    events
}

fn news_in(entry: &Entry) -> Option<News> {
    if let Change::News(news) = &entry.change { Some(**news) } else { None }
}

/// A round's entries and events.
struct RoundLog {
    entries: Vec<Entry>,
    events: Vec<TimedEvent>,
}

impl RoundLog {
    fn all(replay: &Replay) -> Vec<Self> {
        let events = events_of(replay, replay.log().iter());
        let calls = replay.log().iter().filter_map(|entry| match news_in(entry) {
            Some(News::Round(call)) => Some(call.at),
            _ => None,
        });
        let mut starts: Vec<Micros> = calls.chain([Micros::LONGEST_GAME]).collect();
        starts.dedup();
        let round = |span: &[Micros]| Self {
            entries: replay.log().iter().filter(|entry| (span[0]..span[1]).contains(&entry.at)).cloned().collect(),
            events: events.iter().filter(|timed| (span[0]..span[1]).contains(&timed.at)).copied().collect(),
        };
        starts.windows(2).map(round).collect()
    }

    fn sent(&self, from: Seat, target: Seat) -> Vec<Arrival> {
        let sent = |timed: &TimedEvent| match timed.event {
            Event::Sent { to, arrival } if timed.seat == from && to == target => Some(arrival),
            _ => None,
        };
        self.events.iter().filter_map(sent).collect()
    }

    fn taken(&self, from: Seat, by: Seat) -> Vec<(Micros, Arrival)> {
        let taken = |entry: &Entry| match news_in(entry) {
            Some(News::Arrive(arrival)) if entry.seat == by && arrival.from == from => Some((entry.at, arrival)),
            _ => None,
        };
        self.entries.iter().filter_map(taken).collect()
    }

    /// The rows that were taken, but never got to the meter.
    fn cancelled_in_flight(&self, from: Seat, at: Seat) -> u32 {
        let on_meter = |timed: &TimedEvent| match timed.event {
            Event::Attacked { by, rows } if timed.seat == at && by == from => rows,
            _ => 0,
        };
        self.taken(from, at).iter().map(|(_, arrival)| arrival.rows).sum::<u32>()
            - self.events.iter().map(on_meter).sum::<u32>()
    }

    fn last_to_end(&self) -> Option<Seat> {
        let ends: Vec<_> = self.events.iter().filter(|timed| matches!(timed.event, Event::Ended(_))).collect();
        match ends[..] {
            [.., before, last] if before.at < last.at => Some(last.seat),
            _ => None,
        }
    }
}

/// Returns the rows that were cancelled in flight.
pub fn check_match(peers: &[Peer]) -> u32 {
    let replay = peers[0].replay();
    let bytes = replay.encode().unwrap();
    let (session, false_news) = Replay::decode(&bytes).unwrap().replay.play_and_audit().unwrap();
    assert_eq!((false_news, Some(Summary::of(session.game()))), (None, replay.result.clone()));
    let all_events = events_of(&replay, replay.log().iter());
    for peer in peers {
        assert_eq!(peer.client.trouble(), None);
        assert!(peer.replay().encode().unwrap() == bytes, "everyone has the same replay");
        let Some(seat) = peer.client.seat() else { continue };
        let in_replay: Vec<_> = all_events.iter().filter(|timed| timed.seat == seat).copied().collect();
        assert!(peer.events == in_replay, "the replay has the field as it was played");
    }
    let mut cancelled = 0;
    for (round, judged) in RoundLog::all(&replay).iter().zip(session.rounds()) {
        assert_eq!(judged.winner, round.last_to_end());
        for (one, other) in session.game().seats().flat_map(|one| session.game().seats().map(move |other| (one, other)))
        {
            let own: Vec<_> = round.events.iter().filter(|timed| timed.seat == one).copied().collect();
            if one == other {
                let alone = events_of(&replay, round.entries.iter().filter(|entry| entry.seat == one));
                assert!(alone == own, "a field follows from its own entries");
            }
            let (sent, taken) = (round.sent(one, other), round.taken(one, other));
            assert!(taken.len() <= sent.len());
            assert!(sent.iter().zip(&taken).all(|(sent, (at, taken))| sent == taken && sent.sent_at < *at));
            if taken.len() == sent.len() && round.taken(other, one).len() == round.sent(other, one).len() {
                assert_eq!(round.cancelled_in_flight(one, other), round.cancelled_in_flight(other, one));
                cancelled += round.cancelled_in_flight(one, other);
            }
        }
    }
    cancelled
}

/// The longest log and list of verdicts that anyone has had.
#[derive(Default)]
struct Longest {
    log: Vec<Entry>,
    winners: Vec<Option<Seat>>,
}

/// Says whether the match is over.
fn check_moment(world: &World, longest: &mut Longest) -> bool {
    for peer in &world.peers {
        let Some(state) = peer.client.current_match() else { continue };
        let (log, rounds) = (state.replay().log(), state.replay().rounds());
        longest.log.extend(log.iter().skip(longest.log.len()).cloned());
        longest.winners.extend(rounds.iter().skip(longest.winners.len()).map(|round| round.winner));
        assert_eq!(log.last(), longest.log[..log.len()].last(), "everyone has a prefix of one log");
        assert!(rounds.iter().zip(&longest.winners).all(|(round, &winner)| round.winner == winner), "a verdict stands");
        for (seat, shown) in peer.view.iter().flat_map(|view| view.shown_times()) {
            assert!(shown <= state.field(seat).upto, "nothing is shown past a promise");
        }
    }
    world.peers.iter().all(Peer::is_done)
}

fn rough_link(random: &mut Random) -> Conditions {
    Conditions {
        delay_ms: random.below(200) as i64,
        jitter_ms: random.below(120),
        loss_percent: random.below(20),
        repeat_percent: random.below(30),
        damage_percent: 0,
    }
}

#[test]
fn delay_reordering_repeats_loss_and_cuts_break_no_invariant_for_two_to_eight_seats() {
    let mut cancelled = 0;
    for seed in 0..100 {
        // Attacks cross only by luck, and most often between two, so those play on until enough have.
        if seed >= 14 && cancelled > 20 {
            break;
        }
        let seats = if seed < 14 { 2 + seed as usize % 7 } else { 2 };
        let rules = if seed % 3 == 2 { "league" } else { "modern" };
        let mut world = World::new(terms(rules, Some(seats), if seats <= 3 { 2 } else { 1 }), seed);
        let mut random = Random::new(seed, 2);
        for seat in 0..seats {
            world.join(if seat < 2 { 6 } else { 3 }, 90 + random.below(60) as i64, rough_link(&mut random));
        }
        world.play_to(0);
        world.watch(rough_link(&mut random));
        let mut longest = Longest::default();
        for _ in 0..100 {
            let cut = random.below(seats + 1);
            world.peers[cut].is_link_down = true;
            world.run_until(random.below(2000) as i64, |world| check_moment(world, &mut longest));
            world.reconnect(cut);
            if world.run_until(6000, |world| check_moment(world, &mut longest)) {
                break;
            }
        }
        assert!(world.peers.iter().all(Peer::is_done), "seed {seed}");
        cancelled += check_match(&world.peers);
    }
    assert!(cancelled > 20, "only {cancelled} rows crossed");
}

#[test]
fn between_two_players_up_to_233_ms_changes_no_field() {
    let mut crossed = 0;
    for seed in 0..10 {
        let play = |delays: [i64; 2]| {
            let mut world = World::new(terms("modern", Some(2), 1), seed);
            world.join(6, 130, Conditions::delayed(delays[0]));
            world.wait(1000);
            world.join(6, 100 + seed as i64, Conditions::delayed(delays[1]));
            world.finish();
            let cancelled = check_match(&world.peers);
            let game = world.peers[0].state().replay().game();
            let first_end = game.seats().filter_map(|seat| game.well(seat).ended_at()).min().unwrap();
            let until_then =
                |peer: &Peer| peer.robot.boards.iter().filter(|(at, _)| *at <= first_end).cloned().collect();
            let boards: Vec<Vec<_>> = world.peers.iter().map(until_then).collect();
            ((boards, first_end, world.peers[0].wins()), cancelled)
        };
        let (without_delay, _) = play([0, 0]);
        assert!(without_delay.0[0].len() > 40);
        for delays in [[0, 20 + 21 * seed as i64], [0, 233], [116, 117]] {
            let (delayed, cancelled) = play(delays);
            assert!(delayed == without_delay, "seed {seed}, delays {delays:?}");
            crossed += cancelled;
        }
    }
    assert!(crossed >= 10, "only {crossed} rows crossed");
}

#[test]
fn the_replay_seeks_to_every_field() {
    let mut world = World::new(terms("modern", Some(3), 2), 1);
    for seat in 0..3 {
        world.join(3, 100 + 10 * seat, Conditions::delayed(60));
    }
    world.finish();
    let timeline = Timeline::open(world.peers[0].replay()).unwrap();
    for peer in &world.peers {
        let seat = peer.client.seat().unwrap();
        for (at, board) in peer.robot.boards.iter().step_by(7) {
            assert_eq!(timeline.seek(*at - ms(1)).game.well(seat).board().text(), *board);
        }
    }
}

#[test]
fn an_attack_that_was_changed_in_the_replay_is_found() {
    let mut world = World::new(terms("modern", Some(2), 1), 1);
    world.join(6, 100, Conditions::default());
    world.join(2, 200, Conditions::default());
    world.finish();
    let honest = world.peers[0].replay();
    let mut log = honest.log().to_vec();
    let entry = log.iter_mut().find(|entry| matches!(news_in(entry), Some(News::Arrive(_)))).unwrap();
    let Some(News::Arrive(arrival)) = news_in(entry) else { unreachable!() };
    entry.change = Change::News(Box::new(News::Arrive(Arrival { rows: arrival.rows + 1, ..arrival })));
    let (seat, at) = (entry.seat, entry.at);
    let forged =
        Replay::of(honest.header.clone(), &crate::game::Session::replay(honest.setup().clone(), &log).unwrap());
    assert_eq!(forged.play_and_audit().unwrap().1, Some(crate::game::FalseNews { seat, at }));
}
