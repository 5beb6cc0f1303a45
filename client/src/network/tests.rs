//! The shell's answers to the app, on loopback.

use super::*;
use cub3d_app::Dropped;
use cub3d_app::connection::{Catalog, GameSetup};
use cub3d_server::Disk;
use std::path::Path;
use std::time::{Duration, Instant};

fn until<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn network(data: &Path, listen: Option<SocketAddr>) -> (Network, Catalog, GameSetup) {
    let data = DataDir::new(Some(data)).unwrap();
    let connector = Connector::new(data, Faults::default(), start_runtime().unwrap()).unwrap();
    let (hostable, catalog, setup) = Hostable::new(&Source::hub(), &[], Config::default());
    (Network::new(connector, hostable, listen), catalog, setup)
}

#[test]
fn hosting_does_not_wait_for_the_disk_and_passes_over_a_port_that_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let squatter = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = squatter.local_addr().unwrap();
    let (mut network, _, setup) = network(folder.path(), Some(taken));
    // The server cannot store its new key while this is held.
    let lock = std::fs::File::create(folder.path().join(".server-identity.toml.lock")).unwrap();
    lock.lock().unwrap();
    let request = AppRequest::Connect(Destination::Host(setup), Login::named("Ada").seats);
    assert!(network.serve(request).is_none() && network.poll().next().is_none());
    drop(lock);
    let AppEvent::Connected(Ok(own)) = until(|| network.poll().next()) else { panic!("no server") };
    assert_eq!(own.kind, ServerKind::Hosted);
    assert_ne!(own.target.address, taken.to_string());
}

#[test]
fn a_map_in_a_shared_folder_has_its_art_until_others_can_join_and_then_its_owner_is_told() {
    let (data, picture) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let map = tempfile::NamedTempFile::with_suffix(".cub").unwrap();
    std::fs::write(&picture, r#"/* XPM */ "1 1 1 1" "a c red" "a""#).unwrap();
    let sky = picture.path().file_name().unwrap().display();
    std::fs::write(&map, format!("BACKGROUND_SPRITE {sky}\n111\n1N1\n111")).unwrap();
    let connector = network(data.path(), None).0.connector;
    for listen in [None, Some((Ipv4Addr::LOCALHOST, 0).into())] {
        let (map, seats) = (Disk::map(Some(map.path())), Login::named("Ada").seats);
        let mut own = connector.host(&map, Config::default(), listen, seats).unwrap().0;
        let has_sky = until(|| {
            own.client.advance(Duration::ZERO, |_, _| Default::default());
            own.client.session().game().map(|game| game.level().sky.is_some())
        });
        let mut news = std::iter::from_fn(|| own.client.session_mut().poll_news());
        let is_told = news.any(|it| format!("{it:?}").contains("a folder of their own"));
        assert_eq!((has_sky, is_told), (listen.is_none(), listen.is_some()));
    }
}

#[test]
fn a_bad_address_is_explained_and_an_invitation_keeps_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut network = network(folder.path(), None).0;
    let mut join = |address: &str| {
        let target = JoinTarget { address: address.into(), password: String::new() };
        let request = AppRequest::Connect(Destination::Join(target), Login::named("Ada").seats);
        let Some(AppEvent::Connected(answer)) = network.serve(request) else { panic!("no answer") };
        answer.map(|connection| connection.target.address)
    };
    assert!(join("a:b").unwrap_err().contains("not a port"));
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let invitation =
        format!("{}#{}", silent.local_addr().unwrap(), cub3d_protocol::Hash::of(b"key"));
    assert_eq!(join(&format!(" {invitation}")), Ok(invitation));
}

#[test]
fn each_choice_of_the_menu_reaches_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let (network, catalog, usual) = network(folder.path(), None);
    let blurbs = [usual.map, catalog.usual_maps[1]].map(|map| catalog.maps[map].1.unwrap());
    assert_eq!(blurbs, ["Where the game starts", "An arena for eight"]);
    let (map, Config { game, skill, .. }) = network.hostable.config(
        &GameSetup {
            map: catalog.usual_maps[1],
            mode: catalog.modes.iter().position(|mode| mode.name == "teams").unwrap(),
            difficulty: usual.difficulty - 1,
            bots: cub3d_app::settings::Within::clamped(3),
            skill: cub3d_bot::Skill::Hard,
            frag_limit: 30,
            password: "clé".into(),
            ..usual
        },
        None,
    );
    assert_eq!((game.ruleset.name, game.frag_limit, game.bots), ("teams", Some(30), 3));
    assert_eq!((skill, game.password.as_str()), (cub3d_bot::Skill::Hard, "clé"));
    assert_eq!(
        (game.difficulty, map.file_name()),
        (cub3d_world::Difficulty::Easy, "foundry.cub".into())
    );
}

/// The names that the menu gains, and what was found.
fn drop_on(network: &mut Network, path: &Path) -> (Vec<String>, Dropped) {
    network.open_dropped(path.into());
    match until(|| network.poll_dropped()) {
        [AppEvent::MapsAdded(names), AppEvent::Dropped(dropped)] => (names, dropped),
        _ => panic!("no answer"),
    }
}

#[test]
fn each_map_that_is_dropped_alone_or_in_a_folder_can_be_hosted_and_is_listed_once() {
    let folder = tempfile::tempdir().unwrap();
    let (mut network, catalog, usual) = network(folder.path(), None);
    let (first, path) = (catalog.maps.len(), |name| folder.path().join(name));
    std::fs::write(path("mine.cub"), "111\n1N1\n111\n").unwrap();
    let (names, Dropped::Map(place)) = drop_on(&mut network, &path("mine.cub")) else { panic!() };
    assert_eq!((names, place), (vec!["mine.cub".into()], first));
    let (names, Dropped::Map(place)) = drop_on(&mut network, folder.path()) else { panic!() };
    assert_eq!((names.len(), place), (0, first));

    std::fs::write(path("hall.cub"), "1111\n1N01\n1111\n").unwrap();
    std::fs::write(path("gap.cub"), "111\n1N0\n111\n").unwrap();
    let (names, Dropped::Several(maps, places)) = drop_on(&mut network, folder.path()) else {
        panic!()
    };
    let offered: Vec<_> = maps.iter().map(|map| map.name.as_str()).collect();
    assert_eq!(offered, ["hall.cub", "mine.cub", "gap.cub"]);
    assert_eq!((names, places), (vec!["hall.cub".into()], vec![first + 1, first]));
    let (map, _) = network.hostable.config(&GameSetup { map: first + 1, ..usual }, None);
    assert_eq!(map, Disk::map(Some(&path("hall.cub"))));
}

#[test]
fn the_menu_is_told_a_maps_error_and_none_of_its_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let ((mut network, _, usual), path) =
        (network(folder.path(), None), folder.path().join("gap.cub"));
    std::fs::write(&path, "111\n1N0\n111\n").unwrap();
    let (_, Dropped::Map(map)) = drop_on(&mut network, &path) else { panic!() };
    let host = Destination::Host(GameSetup { map, is_open: false, ..usual });
    network.serve(AppRequest::Connect(host, Login::named("Ada").seats));
    let AppEvent::Connected(Err(fault)) = until(|| network.poll().next()) else { panic!() };
    assert!(fault.contains("gap.cub:2:3: ") && fault.lines().count() == 2, "{fault}");
}

#[test]
fn a_dropped_zip_that_does_not_open_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (mut network, path) = (network(folder.path(), None).0, folder.path().join("half.zip"));
    std::fs::write(&path, "PK").unwrap();
    let (names, Dropped::Unreadable(fault)) = drop_on(&mut network, &path) else { panic!() };
    assert!(names.is_empty() && fault.contains("half.zip"), "{fault}");
}

#[cfg(unix)]
#[test]
fn a_signal_to_end_is_caught_so_that_the_game_can_say_goodbye() {
    let runtime = start_runtime().unwrap();
    for signal in ["INT", "TERM", "HUP"] {
        let caught = crate::play::catch_signals(&runtime, true).unwrap();
        assert!(!caught.is_finished());
        let kill = format!("kill -{signal} {}", std::process::id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        until(|| caught.is_finished().then_some(()));
    }
}

#[test]
fn a_game_registers_only_when_friends_can_join_and_the_menu_is_told_its_code() {
    let (folder, loopback) = (tempfile::tempdir().unwrap(), (Ipv4Addr::LOCALHOST, 0).into());
    let mut config = Config::default();
    config.meeting.is_relay = true;
    let relay = Server::start(&Source::hub(), config, loopback, &Identity::throwaway()).unwrap();
    let (mut network, _, usual) = network(folder.path(), Some(loopback));
    let (meeting_point, seats) = (relay.address().to_string(), Login::named("Ada").seats);
    let host = |setup| AppRequest::Connect(Destination::Host(setup), seats.clone());

    let mut config = Config { is_public: true, ..Config::default() };
    config.meeting.via = Some(relay.address().into());
    let (_alone, reach, _) =
        network.connector.host(&Source::hub(), config, None, seats.clone()).unwrap();
    assert!(reach.is_none());

    let wrong = network.serve(host(GameSetup { meeting_point: "a:b".into(), ..usual.clone() }));
    assert!(matches!(wrong, Some(AppEvent::Connected(Err(fault))) if fault.contains("not a port")));
    network.serve(host(GameSetup {
        meeting_point: meeting_point.clone(),
        is_public: true,
        ..usual
    }));
    let mut events = Vec::new();
    let audience = until(|| {
        events.extend(network.poll());
        events.iter().find_map(|event| match event {
            AppEvent::Audience(audience) if audience.code.is_some() => Some(audience.clone()),
            _ => None,
        })
    });
    assert!(audience.who.contains("public list"), "{audience:?}");

    network.serve(AppRequest::ListGames(Some(meeting_point)));
    let AppEvent::PublicGames(Ok(games)) = until(|| network.poll().next()) else {
        panic!("no list")
    };
    let codes: Vec<_> = games.into_iter().map(|game| Some(game.address)).collect();
    assert_eq!(codes, [audience.code]);
    assert!(relay.handle().metrics().contains("\ncub3d_relay_hosts 1\n"));
}

#[test]
fn the_menu_serves_the_page_on_a_free_port_and_only_while_a_link_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("index.html"), "").unwrap();
    let squatter = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (mut network, ..) = network(folder.path(), squatter.local_addr().ok());
    let web = WebFlags { web_root: Some(folder.path().into()), ..WebFlags::default() };
    let config = Config { web: Some(web), ..Config::default() };
    let (hostable, _, usual) = Hostable::new(&Source::hub(), &[], config);
    network.hostable = hostable;
    let mut host = |setup| {
        network.serve(AppRequest::Connect(Destination::Host(setup), Login::named("Ada").seats));
        let mut events = until(|| Some(Vec::from_iter(network.poll())).filter(|it| !it.is_empty()));
        let AppEvent::Connected(own) = events.remove(0) else { panic!("no answer") };
        let links = events.pop().map(|event| match event {
            AppEvent::Audience(audience) => audience.links,
            _ => panic!("no audience"),
        });
        (own.unwrap(), links)
    };
    let (own, links) = host(usual.clone());
    let page: SocketAddr = links.unwrap()[0].text.split('/').nth(2).unwrap().parse().unwrap();
    assert_ne!(page, squatter.local_addr().unwrap());
    assert!(std::net::TcpStream::connect(page).is_ok());
    drop(own);
    assert!(std::net::TcpListener::bind(page).is_ok());
    assert_eq!(host(GameSetup { offers_link: false, ..usual.clone() }).1, Some(Vec::new()));
    assert_eq!(host(GameSetup { is_open: false, ..usual }).1, None);
}

#[test]
fn a_guest_stays_through_a_change_of_game_and_the_loading_of_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let (mut network, catalog, usual) =
        network(folder.path(), Some((Ipv4Addr::LOCALHOST, 0).into()));
    let docks = catalog.maps.iter().position(|(name, _)| name == "docks.cub").unwrap();
    let setup = GameSetup { map: docks, offers_link: false, ..usual };
    let ask = |network: &mut Network, request| {
        assert!(network.serve(request).is_none());
        until(|| network.poll().find(|it| !matches!(it, AppEvent::Audience(_))))
    };
    let host = AppRequest::Connect(Destination::Host(setup.clone()), Login::named("Ada").seats);
    let AppEvent::Connected(Ok(mut own)) = ask(&mut network, host) else { panic!("no server") };
    let mut guest =
        network.connector.join(own.target.address.parse().unwrap(), Login::named("Bob"));
    let mut both_play = |wanted: &str| {
        until(|| {
            let playing = [&mut own, &mut guest].map(|it| {
                it.client.advance(Duration::from_millis(5), |_, _| Default::default());
                let game = it.client.session().game()?;
                Some(format!("{} in {}", game.mode().name, game.level().name))
            });
            playing.iter().all(|it| it.as_deref() == Some(wanted)).then_some(())
        })
    };
    both_play("coop in docks.cub");

    let ctf = catalog.modes.iter().position(|mode| mode.name == "ctf").unwrap();
    let change = AppRequest::ChangeGame(GameSetup {
        map: catalog.usual_maps[1],
        mode: ctf,
        ..setup.clone()
    });
    assert!(matches!(ask(&mut network, change), AppEvent::GameChanged(Ok(()))));
    both_play("ctf in foundry.cub");
    let quick_save = AppRequest::Save(cub3d_app::stored::SaveName::Quick);
    assert!(
        matches!(ask(&mut network, quick_save), AppEvent::Saved(Err(it)) if it.contains("only a campaign"))
    );

    let autosave = until(|| match ask(&mut network, AppRequest::ListSaves) {
        AppEvent::Saves(mut saves) => saves.pop(),
        _ => panic!("no list"),
    });
    assert_eq!(autosave.contents.unwrap().players, ["Ada", "Bob"]);
    let load = AppRequest::ChangeGame(GameSetup { save: Some(autosave.id), ..setup });
    assert!(matches!(ask(&mut network, load), AppEvent::GameChanged(Ok(()))));
    both_play("coop in docks.cub");
}
