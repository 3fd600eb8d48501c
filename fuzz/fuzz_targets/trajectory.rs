//! Any bytes are graded, or are an error with a remedy. The first byte picks how to read the rest.
#![no_main]

use std::sync::LazyLock;

use polhode::{Catalogue, Reading, Scenario, Settings, grade};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);
static SCENARIOS: LazyLock<[Scenario; 2]> = LazyLock::new(|| {
    let planar = "Planar(body: (inertia: Moment(1)), start: (spin: 1), rate: 60, duration: 1)";
    [Scenario::built_in("tumble", &CATALOGUE), Scenario::from_ron("flat", planar, &CATALOGUE)]
        .map(Result::unwrap)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let (mut reading, mut settings) = (Reading::default(), Settings::default());
    let columns = [None, Some("t,qw,qx,qy,qz"), Some("t=a,yaw=2,pitch=3,roll=4"), Some("t=1,angle=3")];
    reading.columns = columns[usize::from(choice >> 1 & 3)].map(str::to_owned);
    [reading.log, reading.zero_time, reading.frames, reading.start_from_file] =
        [3, 4, 5, 6].map(|bit| choice >> bit & 1 == 1);
    reading.euler = (choice >> 7 == 1).then(|| "zxz".to_owned());
    // Replays would leave the reader little of the time.
    settings.max_steps = 1;
    match grade(&SCENARIOS[usize::from(choice & 1)], "fuzz", bytes, &reading, &CATALOGUE, &settings) {
        Ok(grade) => assert!(!grade.to_string().contains("NaN")),
        Err(error) => assert!(error.to_string().contains("help:")),
    }
});
