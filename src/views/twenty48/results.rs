//! A game in words and figures: for the lists, the result screen, the score tables and the review.

use super::draw::board::BoardLayout;
use super::draw::player_panel::Name;
use super::draw::scene::seat_hue;
use crate::gfx::{Canvas, Font, Rect, Style};
use crate::rules::twenty48::{
    self, Block, Direction, Game, Merge, Options, Players, Start, WrongMove,
};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::{Measure, Score};
use crate::ui::{Chart, Clock, Counted, Grouped, capitalised};
use crate::views::{Context, Outcome, Summary, Verdict};

/// Everything that changes the difficulty. It names the score table, so it must stay as it is.
fn mode(options: &Options) -> String {
    let who = match options.players {
        Players::Solo => "Solo".to_owned(),
        Players::Two => "Duel".to_owned(),
        Players::Cpu(level) => format!("{} CPU", capitalised(level.name())),
    };
    let size = options.start.size();
    let chain = if options.merge == Merge::Chain { " chain" } else { "" };
    let forfeit = if options.wrong_move == WrongMove::Forfeit { " forfeit" } else { "" };
    format!("{who} {}×{}{chain}{forfeit}", size.rows(), size.cols())
}

/// A position that was set up by hand competes with nothing.
fn table(options: &Options) -> Option<String> {
    matches!(options.start, Start::Fresh(_)).then(|| mode(options))
}

pub(super) fn best_solo_score(options: &Options, cx: &Context) -> Option<u64> {
    let table = table(options).filter(|_| options.players == Players::Solo)?;
    cx.archive.best(Game::NAME, &table).map(|(score, _)| score.value)
}

pub(super) fn summary(game: &Game) -> Summary {
    let detail = match game.players() {
        [first, second] => format!("{} to {}", Grouped(first.score()), Grouped(second.score())),
        players => Counted(players[0].score(), "point").to_string(),
    };
    Summary { title: mode(game.options()), detail }
}

fn verdict(game: &Game, ending: twenty48::Outcome) -> (Verdict, String) {
    let options = game.options();
    match (ending.winner(), ending) {
        (Some(seat), _) => {
            let takes_match = options.is_match() && options.next_game(ending).is_none();
            let by_cpu = options.players.cpu_at(seat).is_some();
            let prize = if takes_match { " the match" } else { "" };
            let verdict = if by_cpu { Verdict::Lost } else { Verdict::Won };
            (verdict, format!("{} wins{prize}", Name::of(options, seat)))
        }
        (_, twenty48::Outcome::Draw) => (Verdict::Drawn, "A draw".to_owned()),
        (_, twenty48::Outcome::Forfeit { .. }) => (Verdict::Lost, "Wrong move".to_owned()),
        _ if game.reached_goal() => (Verdict::Won, "You made 2048!".to_owned()),
        _ => (Verdict::Lost, "No move left".to_owned()),
    }
}

pub(super) fn outcome(timeline: &Timeline<Game>) -> Outcome {
    let (game, options) = (timeline.state(), timeline.config());
    let ending = game.outcome().unwrap_or(twenty48::Outcome::Finished);
    let (verdict, headline) = verdict(game, ending);
    let players = || (0..).map(Seat).zip(game.players());
    let label = |seat: Seat| match options.players {
        Players::Solo => "Score".to_owned(),
        _ => Name::of(options, seat).to_string(),
    };
    let mut facts: Vec<(String, String)> = players()
        .map(|(seat, player)| (label(seat), Grouped(player.score()).to_string()))
        .collect();
    let mut note = |label: &str, value: String| facts.push((label.to_owned(), value));
    if let twenty48::Outcome::Forfeit { loser, winner: Some(_) } = ending {
        note("Wrong move by", label(loser));
    }
    if options.is_match() {
        let [first, second] = options.series.after(ending).wins();
        note(&format!("Best of {}", options.series.length()), format!("{first} to {second}"));
    }
    note("Largest tile", Grouped(game.board().largest().map_or(0, Block::value)).to_string());
    note("Moves", Grouped(game.moves().into()).to_string());
    note("Time", Clock(timeline.now()).to_string());

    // Of two people, the loser is not asked to sign.
    let is_ranked = |seat: Seat| match options.players {
        Players::Two => ending.winner().is_none_or(|winner| winner == seat),
        _ => seat == Seat(0),
    };
    let scores =
        players().filter(|&(seat, player)| is_ranked(seat) && player.score() > 0).filter_map(
            |(seat, it)| Some(Score::new(table(options)?, Measure::Points, it.score(), seat)),
        );
    Outcome { verdict, headline, facts, chart: chart(timeline), scores: scores.collect() }
}

/// The score, or the first player's lead, move by move.
fn chart(timeline: &Timeline<Game>) -> Option<Chart> {
    let (mut game, mut events) = (Game::start(timeline.config(), timeline.seed()), Vec::new());
    let mut values = vec![0.0];
    for entry in timeline.entries() {
        events.clear();
        game.apply(entry.seat, &entry.command, &mut events).ok()?;
        let score = |seat: usize| game.players().get(seat).map_or(0.0, |it| it.score() as f32);
        values.push(score(0) - score(1));
    }
    let is_solo = game.players().len() == 1;
    let title = if is_solo { "Score" } else { "Player 0's lead" }.to_owned();
    (values.len() > 2).then_some(Chart { title, values, has_scale: is_solo })
}

/// Draws a position and names a move. If there is room, what the move makes of it follows.
pub(super) fn draw_move(
    canvas: &mut Canvas,
    area: Rect,
    before: &Game,
    seat: Seat,
    made: Direction,
) {
    let (board, slide) = (before.board(), before.board().slide(made, before.options().merge));
    let size = board.size();
    // Only one picture fits if its tiles are to stay legible.
    let has_two = size.rows() <= 4 && size.cols() <= 5;
    let first = if has_two { Rect { h: 114, ..area } } else { area.centred(area.w, 200) };
    let layout = BoardLayout::new(size, first);
    layout.draw_empty_cells(canvas);
    layout.draw_tiles(canvas, board, before.newest());
    let caption_y = if has_two { first.bottom() + 5 } else { layout.area.bottom() + 12 };
    let arrow = ["←", "→", "↑", "↓"][made as usize];
    let style = if before.players().len() > 1 {
        Font::Body.ink(seat_hue(seat).light())
    } else {
        Style::TEXT
    };
    let caption = format_args!("{arrow} {made}, {}", Counted(slide.points, "point"));
    canvas.text(area.mid_x(), caption_y, caption, style.centred().within(area.w));
    if has_two {
        let layout = BoardLayout::new(size, Rect { y: area.bottom() - first.h, ..first });
        layout.draw_empty_cells(canvas);
        layout.draw_tiles(canvas, &slide.after, None);
    }
}
